//! A chart of bars, as an SVG file that follows the reader's choice of light or dark.

use crate::teach::svg::text;
use crate::text::number::rounded;
use unicode_width::UnicodeWidthStr;

const MARGIN: f32 = 24.0;
const PLOT: f32 = 440.0;
const TOP: f32 = 80.0;
const ROW: f32 = 28.0;
const BAR: f32 = 18.0;
/// A picture cannot measure its text. This is the width of a letter in the widest usual font.
const LETTER: f32 = 7.8;

/// For each class of shapes, its colour in light and in dark.
const COLORS: [(&str, &str, &str); 7] = [
    ("ground", "#ffffff", "#0d1117"),
    ("ink", "#1f2328", "#e6edf3"),
    ("faint", "#59636e", "#9198a1"),
    ("grid", "#d1d9e0", "#30363d"),
    ("muted", "#afb8c1", "#565f6a"),
    ("plain", "#2f7ed8", "#4493f8"),
    ("alarm", "#d9600f", "#f0883e"),
];

#[derive(Clone, Copy)]
pub enum Tone {
    /// It is there only to compare with.
    Muted,
    Plain,
    Alarm,
}

pub struct Bar {
    pub label: String,
    pub value: f64,
    pub interval: Option<[f64; 2]>,
    /// The value in words, at the bar's end.
    pub note: String,
    pub tone: Tone,
}

pub struct Chart {
    pub title: String,
    pub subtitle: String,
    pub bars: Vec<Bar>,
    /// A value to draw a line at, and its name.
    pub mark: Option<(f64, &'static str)>,
}

/// The round values at which the grid has its lines.
struct Scale {
    ticks: Vec<f64>,
    is_logarithmic: bool,
}

impl Scale {
    fn of(chart: &Chart) -> Scale {
        let values = || chart.bars.iter().map(|bar| bar.value).chain(chart.mark.map(|it| it.0));
        let (low, high) = (values().fold(f64::MAX, f64::min), values().fold(1e-9, f64::max));
        // An interval that is very wide is cut off.
        let ends = chart.bars.iter().filter_map(|bar| bar.interval).map(|ends| ends[1]);
        let high = ends.fold(high, f64::max).min(1.25 * high);
        // Otherwise the shortest bar could hardly be seen.
        if chart.mark.is_none() && high > 30.0 * low {
            let (first, last) = ((low / 1.5).log10().floor() as i32, high.log10().ceil() as i32);
            let stride = (last - first + 5) / 6;
            let powers = (first..last + stride).step_by(stride as usize);
            return Scale {
                ticks: powers.map(|it| 10_f64.powi(it)).collect(),
                is_logarithmic: true,
            };
        }
        let unit = 10_f64.powf((high / 5.0).log10().floor());
        let step = [1.0, 2.0, 5.0].map(|it| it * unit).into_iter().find(|it| 5.0 * it >= high);
        let step = step.unwrap_or(10.0 * unit);
        let ticks = (0..=(high / step).ceil() as u32).map(|it| f64::from(it) * step).collect();
        Scale { ticks, is_logarithmic: false }
    }

    /// How far from the left edge of the plot a value lies.
    fn place(&self, value: f64) -> f32 {
        let ends = [self.ticks[0], self.ticks[self.ticks.len() - 1], value];
        let [low, high, value] = ends.map(|it| if self.is_logarithmic { it.ln() } else { it });
        PLOT * ((value - low) / (high - low)).clamp(0.0, 1.0) as f32
    }
}

impl Chart {
    pub fn draw(&self) -> String {
        let (scale, letters) = (Scale::of(self), |words: &str| words.width() as f32 * LETTER);
        let widest = self.bars.iter().map(|bar| letters(&bar.label)).fold(0.0, f32::max);
        let (left, bottom) = (MARGIN + widest + 12.0, TOP + ROW * self.bars.len() as f32);
        let subtitle =
            self.subtitle.clone() + if scale.is_logarithmic { " Log scale." } else { "" };
        let (mut width, height) = (left + PLOT + 2.0 * MARGIN, bottom + 22.0 + MARGIN / 2.0);
        width =
            width.max(letters(&subtitle) * 0.9 + MARGIN).max(letters(&self.title) * 1.4 + MARGIN);

        let small = "class=\"faint\" font-size=\"12\" text-anchor=\"middle\"";
        let mut shapes = vec![
            text(MARGIN, 34.0, "class=\"ink\" font-size=\"18\" font-weight=\"bold\"", &self.title),
            text(MARGIN, 55.0, "class=\"faint\" font-size=\"13\"", &subtitle),
        ];
        for &tick in &scale.ticks {
            let x = left + scale.place(tick);
            shapes.push(rectangle("grid", x - 0.5, TOP, 1.0, bottom - TOP));
            shapes.push(text(x, bottom + 16.0, small, &tick_label(tick)));
        }
        // The bars lie below the mark, and all else above it.
        let mut above = Vec::new();
        for (index, Bar { label, value, interval, note, tone }) in self.bars.iter().enumerate() {
            let (middle, mut end) = (TOP + ROW * (index as f32 + 0.5), scale.place(*value));
            let class = ["muted", "plain", "alarm"][*tone as usize];
            shapes.push(text(
                left - 10.0,
                middle + 5.0,
                "class=\"ink\" text-anchor=\"end\"",
                label,
            ));
            shapes.push(rectangle(class, left, middle - BAR / 2.0, end, BAR));
            if let Some([low, high]) = interval.map(|ends| ends.map(|it| scale.place(it))) {
                above.push(rectangle("ink", left + low, middle - 0.75, high - low, 1.5));
                above.extend(
                    [low, high].map(|x| rectangle("ink", left + x - 0.75, middle - 4.0, 1.5, 8.0)),
                );
                end = end.max(high);
            }
            // The note hides the grid behind it.
            above.push(rectangle(
                "ground",
                left + end + 4.0,
                middle - 8.0,
                letters(note) * 0.9 + 4.0,
                16.0,
            ));
            above.push(text(
                left + end + 7.0,
                middle + 4.5,
                "class=\"ink\" font-size=\"13\"",
                note,
            ));
            width = width.max(left + end + letters(note) + MARGIN);
        }
        if let Some((value, name)) = self.mark {
            let x = left + scale.place(value);
            shapes.push(rectangle("faint", x - 1.0, TOP, 2.0, bottom - TOP));
            shapes.push(text(x, TOP - 4.0, small, name));
        }
        shapes.extend(above);
        let rules = |color: fn(&(&str, &'static str, &'static str)) -> &'static str| {
            COLORS.iter().map(|it| format!(".{}{{fill:{}}}", it.0, color(it))).collect::<String>()
        };
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width:.0}\" height=\"{height}\" \
             viewBox=\"0 0 {width:.0} {height}\" font-family=\"Helvetica, Arial, sans-serif\" font-size=\"14\">\n\
             <style>{}\n@media (prefers-color-scheme: dark){{{}}}</style>\n\
             <rect class=\"ground\" width=\"100%\" height=\"100%\" rx=\"8\"/>\n{}\n</svg>\n",
            rules(|it| it.1),
            rules(|it| it.2),
            shapes.join("\n")
        )
    }
}

fn rectangle(class: &str, x: f32, y: f32, width: f32, height: f32) -> String {
    format!(
        "<rect class=\"{class}\" x=\"{x:.1}\" y=\"{y:.1}\" width=\"{width:.1}\" height=\"{height:.1}\"/>"
    )
}

/// `0.5`, `20,000`, `1.5 million`.
fn tick_label(value: f64) -> String {
    let words = if value < 100.0 { format!("{value:.2}") } else { rounded(value) };
    let (number, unit) = words.split_at(words.find(' ').unwrap_or(words.len()));
    let is_decimal = number.contains('.') && !number.contains('e');
    (if is_decimal { number.trim_end_matches('0').trim_end_matches('.') } else { number })
        .to_owned()
        + unit
}

#[cfg(test)]
mod tests {
    use super::*;

    fn scale(values: &[f64]) -> Scale {
        let (label, note) = (String::new, String::new);
        let bar =
            |&value| Bar { label: label(), value, interval: None, note: note(), tone: Tone::Plain };
        let bars = values.iter().map(bar).collect();
        Scale::of(&Chart { title: label(), subtitle: note(), bars, mark: None })
    }

    #[test]
    fn the_grid_has_round_values_and_holds_every_bar() {
        let labels =
            |values: &[f64]| scale(values).ticks.into_iter().map(tick_label).collect::<Vec<_>>();
        assert_eq!(labels(&[0.3, 1.7]), ["0", "0.5", "1", "1.5", "2"]);
        assert_eq!(labels(&[3e5, 4e7]), ["100,000", "1 million", "10 million", "100 million"]);
        assert_eq!(scale(&[1e7, 4e7]).place(1e7), PLOT / 4.0);
        assert!((scale(&[3e5, 4e7]).place(1e6) - PLOT / 3.0).abs() < 0.01);
        let wide = scale(&[2.0, 7e19]);
        assert!(wide.ticks.len() <= 7 && wide.place(2.0) > 0.0 && wide.place(7e19) < PLOT);
    }
}
