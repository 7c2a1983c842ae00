//! Targets of interaction.

use tribunal_rules::TargetTypeId;

use crate::{check, id, load};

#[test]
fn names_are_looked_for_within_their_own_target() {
    check(
        r#"
        targets.Door.variants = { Shut = {}, Open.commands.Slam = {} }
        [targets.Chest]
        default = "Open" #! unknown variant `Open`
        variants.Locked = {}
        [targets.Chest.commands.Pick]
        on_start = { switch = "Lockd" } #! did you mean `Locked`
        on_complete = { disable = "command", command = "Slam" } #! unknown command `Slam`
        on_cancel = { enable = "point", point = "Lid" } #! unknown point `Lid`
        on_fail = { enable = "target", point = "Main" } #! smaller part
        "#,
    );
}

#[test]
fn what_could_never_work_is_refused() {
    check(
        r#"
        actions.Slam = { raise = "Event.Slam" } #! acts on a target
        targets.A.commands.X = { hold = 2, taps = 3 } #! not both
        targets.B.commands.X = { hold = 2, timeout = 1 } #! cannot end within 1s
        targets.C.commands.X.route = { quorum = 3, max = 2 } #! never make a quorum
        targets.D.commands.X.route.quorum = 33 #! at most 32
        targets.E = { points.P = {}, commands.X = {} } #! has `points`
        targets.F = { commands.X = {}, variants.V.commands.x = {} } #! defined twice
        targets.G.points.P.variants.V.when = { P = "V" } #! does not come before
        targets.H.variants.Auto = {} #! meaning of its own
        targets.I.variants.V.if = "source.Armor" #! cannot be read in a variant
        targets.J.range = "Armor" #! the same for everybody
        targets.K.commands.X.on_complete = { apply = "Burn" } #! needs parameters ~ `Heat`
        effects.Burn.on_apply = { damage = "param.Heat" }
        "#,
    );
}

#[test]
fn keys_with_no_effect_draw_a_warning() {
    check(
        r#"
        targets.A.commands.X.tap_within = 1 #? without `taps`
        targets.B.commands.X.route.decay = 1 #? without `on_release
        "#,
    );
}

#[test]
fn a_layout_changes_with_what_is_offered_and_with_nothing_else() {
    let layout = |text: &str| {
        let rules = load(text);
        rules.tables().targets[id::<TargetTypeId>(&rules, "Door")].points[0].variants[0].layout
    };
    let plain = layout("targets.Door.commands.Use = {}");
    assert_eq!(plain, layout("targets.A.commands.B = {}\ntargets.DOOR.commands.use.cooldown = 1"));
    assert_ne!(plain, layout("targets.Door.commands = { Use = {}, Kick = {} }"));
    assert_ne!(plain, layout("targets.Door.variants.Shut.commands.Use = {}"));
}
