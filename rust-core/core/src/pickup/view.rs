//! Pickups, as clients are told of them.

use super::Placed;
use crate::timer::Alarm;
use crate::view::codec::{Reader, Writer};

pub(crate) fn write(w: &mut Writer<'_>, placed: &Placed) {
    w.id(placed.kind);
    w.flags([placed.available]);
    w.uint(placed.collections);
    w.moment(placed.alarm.due);
}

pub(crate) fn read(r: &mut Reader<'_>) -> Option<Placed> {
    let (kind, [available], collections) = (r.id()?, r.flags()?, r.uint()?);
    Some(Placed { kind, host: 0, available, collections, alarm: Alarm::told(r.moment()?, 0) })
}
