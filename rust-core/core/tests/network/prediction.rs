use tribunal_core::*;

use crate::rig::*;

const KIT: &str = r#"
[abilities.Bolt]
cost = { Mana = 30 }
cooldown = "2s"
duration = "400ms"
grants = ["State.Casting"]
effects = ["Rooted"]
blocked_by = ["State.Silenced"]
do = [{ cue = "Cue.Windup" }, { damage = 10 }]
timeline = [{ at = "300ms", do = [{ cue = "Cue.Release" }, { cue = "Cue.Lucky", chance = 0.9999 }] }]

[effects.Rooted]
duration = "infinite"
modifiers = [{ attribute = "Speed", op = "multiply", value = 0.5 }]

[effects.Silence]
duration = "1s"
grants = ["State.Silenced"]

[abilities.Sprint]
duration = "held"
upkeep = { Mana = 52 }

[abilities.Taunt]
if = "Threat < 10"

[abilities.Swing]
duration = "500ms"
buffer = "300ms"
"#;

fn rig() -> Rig {
    Rig::new(KIT, 200)
}

#[test]
fn cost_cooldown_tags_effects_and_cues_show_at_once_but_damage_does_not() {
    let mut rig = rig();
    rig.press("Bolt").unwrap();
    let shown = rig.shown();
    assert_eq!(shown.resource(rig.id("Mana")).unwrap().value, 70.into());
    assert_eq!(shown.ability(rig.id("Bolt")).unwrap().cooldown_left, ms(2_000));
    assert!(shown.has_tag(rig.id("State.Casting")));
    assert_eq!(shown.attribute(rig.id("Speed")), Some(50.into()));
    assert_eq!(shown.resource(rig.id("Health")).unwrap().value, 100.into());
    let expected =
        ["Activated", "EffectApplied", "TagAdded", "AttributeChanged", "ResourceChanged", "Cue"];
    assert_eq!(names(&rig.client_events), expected);
}

#[test]
fn a_confirmed_prediction_tells_everything_once() {
    let mut rig = rig();
    rig.press("Bolt").unwrap();
    rig.run(2_000);
    let once = ["Activated", "Confirmed", "Ended", "EffectApplied", "EffectRemoved", "TagAdded"];
    for name in once.into_iter().chain(["TagRemoved", "Damaged"]) {
        assert_eq!(count(&rig.client_events, name), 1, "{name} in {:?}", rig.client_events);
    }
    assert_eq!(count(&rig.client_events, "Cue"), 3);
}

#[test]
fn a_refused_prediction_is_undone_once_with_its_particulars() {
    let mut rig = rig();
    rig.act(Action::Apply(rig.id("Silence")));
    let number = rig.press("Bolt").unwrap();
    rig.run(400);
    assert_eq!(rig.shown().resource(rig.id("Mana")).unwrap().value, 100.into());
    assert_eq!(rig.shown().ability(rig.id("Bolt")).unwrap().cooldown_left, Time::ZERO);
    assert_eq!(rig.shown().attribute(rig.id("Speed")), Some(100.into()));
    assert_eq!(count(&rig.client_events, "RolledBack"), 1);
    assert_eq!(count(&rig.client_events, "Ended") + count(&rig.client_events, "Confirmed"), 0);
    let told = rig.client_events.iter().filter_map(|event| match *event {
        EventKind::IntentRefused { intent, refusal, predicted, .. } => {
            Some((intent, refusal, predicted))
        }
        _ => None,
    });
    let detail = Detail::Tag(rig.id("State.Silenced"), Holder::Effect(rig.id("Silence")));
    let expected = (number, Reason::Blocked.with(detail), Some(rig.id("Bolt")));
    assert_eq!(told.collect::<Vec<_>>(), [expected]);
}

#[test]
fn an_effects_end_is_predicted_so_that_the_first_press_after_it_succeeds() {
    let mut rig = rig();
    rig.press("Swing").unwrap();
    rig.run(1_000);
    rig.act(Action::Apply(rig.id("Silence")));
    let ends = rig.world.now() + ms(1_000);
    rig.run(200);
    while rig.press("Bolt").is_err() {
        rig.step();
    }
    assert!(rig.world.now() < ends, "pressed while the server still has the effect");
    rig.run(1_000);
    assert_eq!(count(&rig.client_events, "Confirmed"), 2);
}

#[test]
fn upkeep_runs_dry_on_the_client_without_waiting_for_the_server() {
    let mut rig = rig();
    rig.press("Swing").unwrap();
    rig.run(1_000);
    rig.press("Sprint").unwrap();
    rig.run(1_950);
    assert_eq!(rig.shown().activations().count(), 1);
    rig.run(70);
    assert_eq!(rig.shown().activations().count(), 0);
    assert_eq!(rig.world.entity(rig.hero).unwrap().activations().count(), 1);
}

#[test]
fn an_ability_that_reads_a_secret_waits_for_the_server() {
    let mut rig = rig();
    assert!(rig.rules.why_unpredicted(rig.id("Taunt")).is_some());
    rig.press("Taunt").unwrap();
    assert_eq!(rig.client_events, []);
    rig.run(400);
    assert_eq!(names(&rig.client_events), ["Activated", "Ended"]);
    assert!(matches!(
        rig.client_events[0],
        EventKind::Activated { predicted: false, intent: 1, .. }
    ));
}

#[test]
fn a_buffered_press_starts_on_both_sides_when_the_last_swing_ends() {
    let mut rig = rig();
    rig.press("Swing").unwrap();
    rig.run(300);
    rig.press("Swing").unwrap();
    assert_eq!(count(&rig.client_events, "Activated"), 1);
    rig.run(220);
    assert_eq!(count(&rig.client_events, "Activated"), 2);
    rig.run(1_000);
    assert_eq!(count(&rig.client_events, "Confirmed"), 2);
    assert_eq!(count(&rig.server_events, "Activated"), 2);
}

#[test]
fn what_the_client_can_refuse_is_not_sent() {
    let mut rig = rig();
    rig.press("Bolt").unwrap();
    rig.run(1_000);
    assert_eq!(rig.press("Bolt").unwrap_err().reason, Reason::Cooldown);
    assert_eq!(rig.intend(Intent::Respawn).unwrap_err().reason, Reason::NotDead);
    assert_eq!(rig.client.poll_intent(), None);
}

#[test]
fn every_press_is_answered_however_many_fall_between_two_views() {
    let mut rig = rig();
    let mut presses: Vec<_> = (0..30).map(|_| rig.press("Taunt").unwrap()).collect();
    // Each of these is refused, and must not crowd out the refusal of the press before them.
    rig.act(Action::Apply(rig.id("Silence")));
    rig.press("Bolt").unwrap();
    for _ in 0..33 {
        rig.intend(Intent::Release(Choice::Ability(rig.id("Sprint")))).unwrap();
    }
    rig.run(1_000);
    for kind in &rig.client_events {
        if let EventKind::Activated { intent, .. } = kind {
            presses.retain(|press| press != intent);
        }
    }
    assert_eq!(presses, [0; 0]);
    assert_eq!(["RolledBack", "Confirmed"].map(|it| count(&rig.client_events, it)), [1, 0]);

    let longest = std::mem::take(&mut rig.longest[Channel::Owner as usize]);
    rig.press("Taunt").unwrap();
    rig.run(1_000);
    assert!(rig.longest[Channel::Owner as usize] < longest / 2, "what was heard of is forgotten");
}
