//! Prints the studio workload's figures as one JSON object. Given the names of some of its parts,
//! it measures only those. Times are in nanoseconds.

// Time on the processor, where the system counts it finely: a busy machine then disturbs less.
#[cfg(not(unix))]
use std::time::Instant as Clock;

#[cfg(unix)]
use cpu_time::ThreadTime as Clock;
use tribunal_core::{Keep, Peer, Player, Rules};
use tribunal_workloads::studio::{HERTZ, MOBS, Size, Studio};
use tribunal_workloads::{Volley, Workload, counts};

type Figures = Vec<(String, f64)>;
type Part = fn(&[Rules; 2]) -> Figures;

const PARTS: [(&str, Part); 8] = [
    ("bytes", bytes),
    ("steps", |rules| steps("", rules, |studio| studio)),
    ("siege", |rules| steps("siege_", rules, Studio::siege)),
    ("snapshot", snapshot),
    ("deaths", deaths),
    ("payloads", payloads),
    ("recording", |[_, large]| recording("", || Studio::new(large, MOBS))),
    ("moving", |[_, large]| recording("moving_", || Studio::new(large, MOBS).moving())),
];

const SIZES: [&str; 2] = ["small", "large"];
/// Every run is the same, and the machine's own pauses fall on other steps each time. So a step's
/// time is its least in this many runs.
const TRIES: usize = 3;
const WARM_UP_SECONDS: u64 = 10;
const PLAIN_SECONDS: u64 = 30;
/// Long enough for the default recording to fill, and then to forget.
const RECORDED_SECONDS: u64 = 800;

fn main() {
    let wanted: Vec<_> = std::env::args().skip(1).collect();
    if let Some(unknown) = wanted.iter().find(|it| PARTS.iter().all(|(name, _)| name != it)) {
        eprintln!("`{unknown}` is none of {}", PARTS.map(|(name, _)| name).join(", "));
        std::process::exit(2);
    }
    let rules = [Size::SMALL, Size::LARGE].map(Size::rules);
    let parts =
        PARTS.iter().filter(|(name, _)| wanted.is_empty() || wanted.contains(&(*name).into()));
    let figures = parts.flat_map(|(_, part)| part(&rules));
    let lines: Vec<_> = figures.map(|(key, value)| format!("  \"{key}\": {value:.2}")).collect();
    println!("{{\n{}\n}}", lines.join(",\n"));
}

fn once(job: impl FnOnce()) -> f64 {
    let start = Clock::now();
    job();
    start.elapsed().as_nanos() as f64
}

fn least(tries: usize, job: impl FnMut() -> f64) -> f64 {
    std::iter::repeat_with(job).take(tries).fold(f64::MAX, f64::min)
}

fn warm(mut studio: Studio) -> Studio {
    (0..WARM_UP_SECONDS).for_each(|_| _ = studio.round());
    studio
}

/// The least time of each step.
struct Steps(Vec<f64>);

impl Steps {
    fn new(seconds: u64) -> Self {
        Self(vec![f64::MAX; (seconds * HERTZ) as usize])
    }

    fn play(&mut self, studio: &mut Studio, mut after_step: impl FnMut(u64, &mut Studio)) {
        for (step, least) in (1..).zip(&mut self.0) {
            studio.walk();
            *least = least.min(once(|| studio.step()));
            after_step(step, studio);
        }
        studio.check();
    }

    fn percentile(&mut self, percent: usize) -> f64 {
        self.0.sort_by(f64::total_cmp);
        self.0[(self.0.len() - 1) * percent / 100]
    }
}

fn bytes(rules: &[Rules; 2]) -> Figures {
    let of = |(size, rules)| {
        let [server, replica] = counts::bytes_per_mob(rules, MOBS).map(|it| it as f64);
        [(format!("mob_bytes_{size}"), server), (format!("replica_mob_bytes_{size}"), replica)]
    };
    SIZES.iter().zip(rules).flat_map(of).collect()
}

fn steps(prefix: &str, rules: &[Rules; 2], vary: fn(Studio) -> Studio) -> Figures {
    let of = |(size, rules)| {
        let mut steps = Steps::new(PLAIN_SECONDS);
        (0..TRIES).for_each(|_| steps.play(&mut warm(vary(Studio::new(rules, MOBS))), |_, _| ()));
        [("step", 50), ("worst_step", 100)]
            .map(|(what, percent)| (format!("{prefix}{what}_{size}"), steps.percentile(percent)))
    };
    SIZES.iter().zip(rules).flat_map(of).collect()
}

fn snapshot(rules: &[Rules; 2]) -> Figures {
    let of = |(size, rules)| {
        let (mut studio, mut bytes) = (warm(Studio::new(rules, MOBS)), 0);
        let took = least(TRIES, || once(|| bytes = studio.world().snapshot().len()));
        [(format!("snapshot_bytes_{size}"), bytes as f64), (format!("snapshot_{size}"), took)]
    };
    SIZES.iter().zip(rules).flat_map(of).collect()
}

fn deaths(rules: &[Rules; 2]) -> Figures {
    let [small, large] = rules.each_ref().map(|rules| {
        least(2 * TRIES, || {
            let mut studio = warm(Studio::new(rules, MOBS));
            once(|| studio.massacre())
        })
    });
    named("", [("deaths_small", small), ("deaths_large", large), ("deaths_ratio", large / small)])
}

fn payloads(_: &[Rules; 2]) -> Figures {
    let (mut volleys, mut best) = ([2_000, 20_000].map(Volley::new), [f64::MAX; 2]);
    for _ in 0..10 {
        for (volley, best) in volleys.iter_mut().zip(&mut best) {
            let mut hits = 0;
            *best = best.min(least(5, || once(|| hits = volley.round()) / hits as f64));
        }
    }
    volleys.iter_mut().for_each(Volley::check);
    let [few, many] = best;
    named("", [("payload_2000", few), ("payload_20000", many), ("payload_ratio", many / few)])
}

fn recording(prefix: &str, new: impl Fn() -> Studio) -> Figures {
    let (mut plain, mut recorded) = (Steps::new(PLAIN_SECONDS), Steps::new(RECORDED_SECONDS));
    let (mut held, mut start) = (f64::MAX, f64::MAX);
    for attempt in 0..TRIES {
        plain.play(&mut warm(new()), |_, _| ());
        let mut studio = warm(new());
        start = start.min(once(|| studio.world().start_recording(Keep::default())));
        // What is held rises and falls, so this is the least of a look every 20 s near the end.
        recorded.play(&mut studio, |step, studio| {
            let is_due = step % (20 * HERTZ) == 0 && step >= (RECORDED_SECONDS - 160) * HERTZ;
            if attempt == 0 && is_due {
                held = held.min(seconds_held(studio));
            }
        });
    }
    let step = plain.percentile(50);
    let [median, p99, worst] = [50, 99, 100].map(|percent| recorded.percentile(percent) / step);
    let per_second = counts::recording_bytes_per_second(warm(new()), 10) as f64;
    let figures = [
        ("step", step),
        ("recording_median", median),
        ("recording_p99", p99),
        ("recording_worst", worst),
        ("recording_start", start),
        ("recording_seconds", held),
        ("recording_bytes_per_second", per_second),
    ];
    named(prefix, figures)
}

fn seconds_held(studio: &mut Studio) -> f64 {
    let file = studio.world().recording().expect("a recording");
    let start = Player::open(&file).expect("a whole recording").world().now();
    (studio.world().now() - start).micros() as f64 / 1e6
}

fn named<const N: usize>(prefix: &str, figures: [(&str, f64); N]) -> Figures {
    figures.map(|(key, value)| (format!("{prefix}{key}"), value)).into()
}
