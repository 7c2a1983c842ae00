use proptest::prelude::*;
use tribunal_rules::Time;

use super::*;
use crate::persist::encode;
use crate::protocol::handle::{Salt, Typed};

fn rules() -> Rules {
    Rules::parse("resources.Health = { max = 1, vital = true }").unwrap()
}

/// Writes the inputs, and demands them back from a reader that is stored and read again on the way.
fn round_trip(inputs: &[Input]) -> usize {
    let (rules, mut writer, mut block) = (rules(), Writer::default(), Vec::new());
    for (place, input) in inputs.iter().enumerate() {
        if let Input::Execute(Request::Move(entity, to)) = *input
            && place % 3 == 0
        {
            writer.look_over(&mut block, &[(entity, to)]);
        }
        writer.input(&mut block, &rules, input);
    }
    let (mut reader, mut rest) = (Reader::default(), Rest(&block));
    for (place, input) in inputs.iter().enumerate() {
        if place == inputs.len() / 2 {
            reader = decode(&encode(&reader)).unwrap();
        }
        let Some(Item::Input(read)) = reader.read(&mut rest) else { panic!("no input {place}") };
        assert_eq!(encode(&read.under(&rules).unwrap()), encode(input));
    }
    assert!(rest.0.is_empty());
    block.len()
}

proptest! {
    #[test]
    fn any_inputs_come_back_exactly(
        steps in prop::collection::vec((0..5u8, 0..4u32, any::<[i64; 3]>(), 0..64u32), 0..200)
    ) {
        let salt = Salt::fresh();
        let input = |(kind, slot, numbers, shift): (u8, u32, [i64; 3], u32)| {
            let entity = Entity::new(salt, slot, shift % 2);
            let [x, y, z] = numbers.map(|it| Num::from_steps(it >> shift));
            match kind {
                0 => Input::Advance(Time::from_micros(numbers[0].cast_unsigned() >> shift)),
                1 => Input::Enqueue(Request::Move(entity, Point { x, y, z })),
                2 => Input::Execute(Request::Park(entity.into(), "k".repeat(shift as usize * 10))),
                3 => Input::Execute(Request::Move(entity, Point { x, y, z })),
                _ => {
                    let [x, y, z] = numbers.map(|it| Num::from_steps(it % i64::from(shift / 8 + 1)));
                    Input::Execute(Request::Move(entity, Point { x, y, z }))
                }
            }
        };
        round_trip(&steps.into_iter().map(input).collect::<Vec<_>>());
    }

    #[test]
    fn any_responses_come_back_exactly(all: Vec<(Option<u64>, i64, Option<u32>, prop::sample::Index, bool)>) {
        let response = |(made, amount, events, reason, is_done): (Option<u64>, _, _, prop::sample::Index, bool)| {
            let done = (made.and_then(Handle::from_bits), Num::from_steps(amount));
            Response { outcome: is_done.then_some(done).ok_or(*reason.get(Reason::ALL)), events }
        };
        let all: Vec<_> = all.into_iter().map(response).collect();
        let (mut writer, mut block) = (Writer::default(), Vec::new());
        all.iter().for_each(|response| writer.response(&mut block, *response));
        let (mut reader, mut rest) = (Reader::default(), Rest(&block));
        for response in all {
            prop_assert!(matches!(reader.read(&mut rest), Some(Item::Response(it)) if it == response));
        }
    }

    #[test]
    fn no_bytes_make_the_reader_panic(block in prop::collection::vec(prop_oneof![0..0x18u8, any::<u8>()], 0..300)) {
        let (mut reader, mut rest) = (Reader::default(), Rest(&block));
        while !rest.0.is_empty() {
            reader.read(&mut rest);
        }
    }
}

#[test]
fn more_shapes_than_are_remembered_come_back() {
    let subject = Entity::new(Salt::fresh(), 1, 1).into();
    let park = |n: usize| Input::Execute(Request::Park(subject, (n * n % 9_973).to_string()));
    round_trip(&(0..10_000).map(park).collect::<Vec<_>>());
}

#[test]
fn a_steady_walk_takes_a_byte_a_step() {
    let salt = Salt::fresh();
    let step = |n: i32| {
        let (frame, slot) = (n / 10, n % 10);
        let to = Point::new(frame * slot, -7 * frame, 90);
        Input::Execute(Request::Move(Entity::new(salt, slot as u32, 1), to))
    };
    let [short, long] = [100, 1_100].map(|n| round_trip(&(0..n).map(step).collect::<Vec<_>>()));
    assert_eq!(long - short, 1_000);
}
