//! The flags that give a scenario clients.

use tribunal_core::{Num, Time};
use tribunal_scenario::Conditions;

#[derive(Debug, clap::Args)]
pub struct NetworkFlags {
    /// Also feed this many clients, and check at the end that each sees just what it should
    #[arg(long, value_name = "N", value_parser = Conditions::parse_clients)]
    clients: Option<usize>,

    /// The round trip between the server and each client
    #[arg(long, requires = "clients", value_name = "TIME", value_parser = Conditions::parse_delay)]
    latency: Option<Time>,

    /// Each one-way trip takes up to this much longer
    #[arg(long, requires = "clients", value_name = "TIME", value_parser = Conditions::parse_delay)]
    jitter: Option<Time>,

    /// The share of packets that are lost, such as 10%
    #[arg(long, requires = "clients", value_name = "SHARE", value_parser = Conditions::parse_loss)]
    loss: Option<Num>,
}

impl NetworkFlags {
    /// `None` if they ask for no clients.
    pub fn conditions(&self) -> Option<Conditions> {
        let mut network = Conditions::default();
        network.clients = self.clients.filter(|clients| *clients > 0)?;
        network.latency = self.latency.unwrap_or_default();
        network.jitter = self.jitter.unwrap_or_default();
        network.loss = self.loss.unwrap_or_default();
        Some(network)
    }
}
