//! The log. It is kept for each thread, so these tests do not see each other.

use tribunal::*;

use crate::support::*;

fn configure(level: TribunalLogLevel) -> TribunalStatus {
    unsafe { tribunal_log_configure(&TribunalLogOptions { level, ..sized() }) }
}

fn poll() -> Option<(TribunalLogLine, String)> {
    let mut line = sized();
    let text = words!(tribunal_log_poll(&mut line))?;
    Some((line, text))
}

/// Asserts that the waiting lines have these levels, and start with these words.
#[track_caller]
fn expect(wanted: &[(TribunalLogLevel, &str)]) {
    let lines: Vec<_> = std::iter::from_fn(poll).map(|(line, text)| (line.level, text)).collect();
    let agrees = |(a, b): (&(_, String), &(_, &str))| a.0 == b.0 && a.1.starts_with(b.1);
    assert!(lines.len() == wanted.len() && lines.iter().zip(wanted).all(agrees), "{lines:#?}");
}

#[test]
fn each_level_adds_its_lines() {
    let (game, [rat]) = Game::of(["Rat"]);
    let play = |level| {
        ok(configure(level));
        let snapshot =
            |at, room, length| unsafe { tribunal_world_snapshot(game.peer, at, room, length) };
        let mut file = vec![0; 1 << 16];
        ok(snapshot(file.as_mut_ptr(), file.len(), &mut 0));
        game.refusal(game.bolt(rat));
        game.advance(SECOND);
    };
    let taken = (TRIBUNAL_LOG_INFO, "a snapshot is taken now=1s bytes=");
    let refused = (TRIBUNAL_LOG_DEBUG, "refused as not_granted; in execute request=Activate(");
    expect(&[]);
    play(TRIBUNAL_LOG_WARN);
    expect(&[]);
    play(TRIBUNAL_LOG_INFO);
    expect(&[taken]);
    play(TRIBUNAL_LOG_TRACE);
    play(TRIBUNAL_LOG_DEBUG);
    play(TRIBUNAL_LOG_OFF);
    let advanced = (TRIBUNAL_LOG_TRACE, "done now=1s events=0; in advance to=1s");
    expect(&[taken, refused, advanced, taken, refused]);
    fails(configure(6), TRIBUNAL_ERROR_UNSUPPORTED, "options.level");
}

#[test]
fn refusals_are_logged_wherever_they_come_from() {
    let (game, replica) = (Game::world(), Game::replica(RULES));
    let rat = game.spawn("Rat");
    ok(configure(TRIBUNAL_LOG_DEBUG));
    game.ask(tribunal_enqueue, game.bolt(rat));
    game.advance(SECOND);
    game.ask(tribunal_intend, game.bolt(rat));
    game.refusal(damage(rat, f64::NAN));
    replica.refusal(replica.spawn_request("Rat"));
    let wanted = [
        "a queued request is refused as not_granted ticket=1; in advance to=1s",
        "refused as not_granted; in intend entity=#0.1 intent=Activate(",
        "refused as invalid_number: `request.amount` is not",
        "refused as not_authority",
    ];
    expect(&wanted.map(|start| (TRIBUNAL_LOG_DEBUG, start)));
}

#[test]
fn a_warning_is_both_a_line_and_an_event() {
    ok(configure(TRIBUNAL_LOG_INFO));
    let odd = "[effects.Odd]\non_apply = [{ damage = '1 / target.Armor' }]";
    let game = Game::with(&format!("{RULES}{odd}"));
    game.run(game.application(game.spawn("Rat"), "Odd"));
    only(&game.events(), TRIBUNAL_EVENT_WARNING);
    assert_ne!(unsafe { tribunal_world_restore(game.peer, b"junk".as_ptr(), 4) }, TRIBUNAL_OK);
    expect(&[
        (TRIBUNAL_LOG_INFO, "the rules are loaded warnings="),
        (TRIBUNAL_LOG_WARN, "a formula divided by zero"),
        (TRIBUNAL_LOG_INFO, "the file is refused: "),
    ]);
}

#[test]
fn a_full_queue_drops_the_oldest_lines_and_says_how_many() {
    let game = Game::world();
    ok(configure(TRIBUNAL_LOG_TRACE));
    (1..=4_100).for_each(|second| game.advance(second * SECOND));
    let lines: Vec<_> = std::iter::from_fn(poll).collect();
    assert_eq!((lines.len(), lines[0].0.dropped, lines[1].0.dropped), (4_096, 4, 0));
    assert!(lines[0].1.ends_with("to=5s"), "{}", lines[0].1);
}

#[test]
fn a_line_is_short_and_stays_one_line_whatever_it_quotes() {
    ok(configure(TRIBUNAL_LOG_INFO));
    tracing::info!("a\nb\0\u{1b}[2J{}", "é".repeat(1_000));
    let (_, text) = poll().unwrap();
    assert!(text.starts_with(r"a\nb\u{0}\u{1b}[2Jé") && text.len() <= 1_024, "{text}");
}

#[test]
fn what_a_recording_forgets_is_not_logged_again() {
    let (game, [rat]) = Game::of(["Rat"]);
    ok(unsafe { tribunal_world_start_recording(game.peer, SECOND, 0) });
    ok(configure(TRIBUNAL_LOG_DEBUG));
    game.refusal(game.bolt(rat));
    (1..10).for_each(|second| game.advance(second * SECOND));
    expect(&[(TRIBUNAL_LOG_DEBUG, "refused as not_granted")]);
}
