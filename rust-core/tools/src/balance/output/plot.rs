//! A sweep's win rates as a picture.

use tribunal_core::Num;

use super::words::{percent, range};
use crate::balance::results::Matchup;
use crate::balance::sweep::{Curve, Curves, Point};
use crate::html::escape;

const WIDTH: f64 = 600.0;
const HEIGHT: f64 = 270.0;
/// The edges of the area that is drawn in.
const LEFT: f64 = 44.0;
const RIGHT: f64 = WIDTH - 28.0;
const TOP: f64 = 20.0;
const BOTTOM: f64 = HEIGHT - 40.0;
/// About how wide a digit is.
const DIGIT: f64 = 7.0;

/// A line for each side, in a band that is its likely range.
pub fn render(
    Curves { constant, present, .. }: &Curves,
    matchup: &Matchup,
    curve: &Curve,
) -> String {
    let points = &curve.points;
    let (least, most) = (points[0].value, points[points.len() - 1].value);
    let x = |value: Num| {
        LEFT + (RIGHT - LEFT) * (value.to_f64() - least.to_f64()) / (most.to_f64() - least.to_f64())
    };
    let y = |rate: f64| BOTTOM - (BOTTOM - TOP) * rate;
    let (constant, title) = (escape(constant), escape(&matchup.title));
    let mut svg = format!(
        "<svg class=\"plot\" viewBox=\"0 0 {WIDTH} {HEIGHT}\" role=\"img\" aria-label=\"{title}: win rates by {constant}\">"
    );

    for rate in [0.0, 0.25, 0.5, 0.75, 1.0] {
        let (class, y) = (if rate == 0.5 { "even" } else { "grid" }, y(rate));
        svg += &format!("<path class=\"{class}\" d=\"M{LEFT} {y:.1}H{RIGHT}\"/>");
        svg += &format!(
            "<text class=\"rate\" x=\"{}\" y=\"{:.1}\">{}%</text>",
            LEFT - 8.0,
            y + 4.0,
            rate * 100.0
        );
    }
    let widest = points.iter().map(|it| it.value.to_string().len()).max().unwrap_or(0);
    let room = ((RIGHT - LEFT) / (DIGIT * (widest + 3) as f64)).max(1.0);
    for Point { value, .. } in
        points.iter().step_by(((points.len() - 1) as f64 / room).ceil() as usize)
    {
        svg += &format!("<text x=\"{:.1}\" y=\"{}\">{value}</text>", x(*value), BOTTOM + 17.0);
    }
    svg +=
        &format!("<text x=\"{}\" y=\"{}\">{constant}</text>", (LEFT + RIGHT) / 2.0, HEIGHT - 4.0);
    if (least..=most).contains(present) {
        let x = x(*present);
        svg += &format!("<path class=\"present\" d=\"M{x:.1} {TOP}V{BOTTOM}\"/>");
        svg += &format!(
            "<text class=\"present\" x=\"{x:.1}\" y=\"{}\">now {present}</text>",
            TOP - 8.0
        );
    }

    for (side, class) in [(1, "second"), (0, "first")] {
        let at = |point: &Point, rate: f64| format!("{:.1},{:.1} ", x(point.value), y(rate));
        let line: String = points.iter().map(|it| at(it, it.win_rates[side].value)).collect();
        let edge = |end: usize| points.iter().map(move |it| at(it, it.win_rates[side].likely[end]));
        let band: String = edge(0).chain(edge(1).rev()).collect();
        svg += &format!(
            "\n<g class=\"{class}\"><polygon points=\"{band}\"/><polyline points=\"{line}\"/>"
        );
        for Point { value, win_rates, .. } in points {
            let (name, rate) = (escape(&matchup.sides[side].name), win_rates[side]);
            let tip =
                format!("At {value}, {name} wins {} (likely {})", percent(rate.value), range(rate));
            svg += &format!(
                "<circle cx=\"{:.1}\" cy=\"{:.1}\" r=\"3\"><title>{tip}</title></circle>",
                x(*value),
                y(rate.value)
            );
        }
        svg += "</g>";
    }
    svg + "</svg>\n"
}
