//! Line charts, as SVG polylines in a box of 1000 by 1000.

use web_sys::HtmlElement;

use crate::dom::ElementExt;

/// Gives each `polyline` of `chart` its series. They share both axes, which start at 0 and end at
/// what this returns.
pub(crate) fn draw(chart: &HtmlElement, series: &[&[(u64, u64)]]) -> (u64, u64) {
    let extent = series
        .iter()
        .copied()
        .flatten()
        .fold((1, 1), |most, point| (most.0.max(point.0), most.1.max(point.1)));
    let scaled = |value: u64, most: u64| (value as f64 / most as f64 * 1000.0) as u32;
    for (line, points) in chart.find_all("polyline").iter().zip(series) {
        let mut text = String::new();
        for &(x, y) in *points {
            text += &format!("{},{} ", scaled(x, extent.0), 1000 - scaled(y, extent.1));
        }
        line.set_attr("points", &text);
    }
    extent
}
