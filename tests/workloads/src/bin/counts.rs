//! Prints the bytes for each entity, then the allocations of all the workloads, at 10,000 entities.

use tribunal_workloads::counts;

fn main() {
    let allocations = counts::allocations(10_000);
    for (workload, count) in allocations.iter().filter(|(_, count)| *count > 0) {
        eprintln!("{workload} allocates {count} times");
    }
    let total: u64 = allocations.iter().map(|(_, count)| count).sum();
    println!("{} {total}", counts::bytes_per_entity(10_000));
}
