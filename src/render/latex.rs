//! Values and tables as LaTeX that needs no package. `game` reads the games back.

use super::table::{Table, on_one_line};
use crate::engine::print::{ASCII, check_printable};
use crate::engine::spelling::{Spelling, Ups};
use crate::engine::{Dyadic, Form, Game, Player, Rational};
use crate::runtime::{descend, limits};
use crate::value::Value;
use num_traits::Signed;

/// A table as a `tabular`, a string as text, and anything else as mathematics without its dollar signs.
pub fn latex(value: &Value) -> String {
    match (Table::of(value, u64::MAX), value) {
        (Some(table), _) => tabular(&table),
        (None, Value::Text(text)) => escape(text),
        (None, _) => math(value),
    }
}

/// A value in running text.
pub fn cell(value: &Value) -> String {
    match value {
        Value::Text(_) | Value::Bool(_) | Value::Player(_) => escape(&value.plain_text()),
        _ => format!("${}$", math(value)),
    }
}

/// Text that typesets as itself, wherever it stands.
pub fn escape(text: &str) -> String {
    let mut out = String::new();
    for c in on_one_line(text.to_owned()).chars() {
        match c {
            '#' | '$' | '%' | '&' | '_' | '{' | '}' => out.extend(['\\', c]),
            // These would join a ligature, or be taken for an argument of the `\\` before them.
            '[' | '*' | '`' => out.extend(['{', c, '}']),
            '-' | '\'' | ',' if out.ends_with(c) => out.extend(['{', '}', c]),
            '\\' => out += r"\textbackslash{}",
            '^' => out += r"\textasciicircum{}",
            '~' => out += r"\textasciitilde{}",
            '<' => out += r"\textless{}",
            '>' => out += r"\textgreater{}",
            '|' => out += r"\textbar{}",
            '"' => out += r#"\texttt{\char34}"#,
            '↑' => out += r"$\uparrow$",
            '↓' => out += r"$\downarrow$",
            '∗' => out += r"$\ast$",
            '±' => out += r"$\pm$",
            '−' => out += "$-$",
            '≤' => out += r"$\le$",
            '≥' => out += r"$\ge$",
            _ => out.push(c),
        }
    }
    out
}

/// A number's spelling, such as `3*2^80+1/4`, as mathematics on one line.
pub fn formula(spelt: &str) -> String {
    let mut pieces = spelt.split('^');
    let first = pieces.next().unwrap_or_default().to_owned();
    let raised = pieces.map(|piece| {
        let (exponent, rest) =
            piece.split_at(piece.find(|c: char| !c.is_ascii_digit()).unwrap_or(piece.len()));
        format!("^{{{exponent}}}{rest}")
    });
    (first + &raised.collect::<String>()).replace('*', r"\cdot ").replace("...", r"\ldots ")
}

fn tabular(table: &Table) -> String {
    let alignment: String =
        table.is_numeric.iter().map(|&is_numeric| if is_numeric { 'r' } else { 'l' }).collect();
    let heading: Vec<String> = table.columns.iter().map(|name| escape(name.text())).collect();
    let mut out =
        format!("\\begin{{tabular}}{{{alignment}}}\n\\hline\n{} \\\\\n\\hline\n", heading.join(" & "));
    for row in table.rows() {
        // Stacked fractions in neighbouring rows would touch.
        let cell = |value: &Value| if let Value::Number(x) = value { format!("${x}$") } else { cell(value) };
        out += &(row.iter().map(cell).collect::<Vec<String>>().join(" & ") + " \\\\\n");
        limits::TEXT_LENGTH.check(out.len() as u64);
    }
    out + "\\hline\n\\end{tabular}"
}

fn math(value: &Value) -> String {
    let mut writer = Writer(String::new());
    writer.value(value);
    writer.0
}

struct Writer(String);

impl Writer {
    fn put(&mut self, text: &str) {
        self.0 += text;
        limits::TEXT_LENGTH.check(self.0.len() as u64);
    }

    fn words(&mut self, text: &str) {
        self.put(&format!(r"\mbox{{{}}}", escape(text)));
    }

    fn each<T>(&mut self, items: impl IntoIterator<Item = T>, write: impl Fn(&mut Writer, T)) {
        for (index, item) in items.into_iter().enumerate() {
            self.put(if index > 0 { ", " } else { "" });
            descend(|| write(self, item));
        }
    }

    fn value(&mut self, value: &Value) {
        match value {
            Value::Number(number) => self.number(number),
            Value::Game(game) => self.whole_form((*game).into()),
            Value::Form(form) => self.whole_form(*form),
            Value::List(list) => {
                super::check_length(list);
                self.put("[");
                self.each(list.iter(), |writer, item| writer.value(&item));
                self.put("]");
            }
            Value::Record(record) => {
                self.put("(");
                self.each(record.fields(), |writer, (name, field)| {
                    writer.words(name);
                    writer.put(" = ");
                    writer.value(field);
                });
                self.put(")");
            }
            Value::Text(text) => self.words(text),
            _ => self.words(&value.show(&ASCII)),
        }
    }

    fn number(&mut self, number: &Rational) {
        let number = number.to_big();
        let sign = if number.is_negative() { "-" } else { "" };
        self.put(&match number.is_integer() {
            true => number.to_string(),
            false => format!(r"{sign}\frac{{{}}}{{{}}}", number.numer().abs(), number.denom()),
        });
    }

    fn whole_form(&mut self, form: Form) {
        check_printable(form);
        self.form(form);
    }

    fn form(&mut self, form: Form) {
        descend(|| match form {
            Form::Canonical(game) => self.game(game),
            Form::Written(_) => self.braces(&Player::BOTH.map(|player| form.options(player))),
        });
    }

    fn braces<T: Into<Form> + Copy>(&mut self, sides: &[Vec<T>]) {
        for (index, options) in sides.iter().enumerate() {
            self.put(if index == 0 { r"\{" } else { r" \mid " });
            self.each(options, |writer, &option| writer.form(option.into()));
        }
        self.put(r"\}");
    }

    fn game(&mut self, game: Game) {
        match game.spelling() {
            Spelling::Short { number, ups, nim } => self.short(number, ups, nim),
            Spelling::Tiny { number, favours, size } => {
                if number != Dyadic::ZERO {
                    self.number(&number.into());
                    self.put(" + ");
                }
                self.put(if favours == Player::Left { r"\mathord{+}_{" } else { r"\mathord{-}_{" });
                self.form(size.into());
                self.put("}");
            }
            Spelling::Switch(options) => {
                self.put(r"\pm ");
                let [only] = options[..] else { return self.braces(&[options]) };
                let is_one_piece = only.is_number() || matches!(only.spelling(), Spelling::Braces(..));
                self.put(if is_one_piece { "" } else { "(" });
                self.form(only.into());
                self.put(if is_one_piece { "" } else { ")" });
            }
            Spelling::Braces(left, right) => self.braces(&[left, right]),
        }
    }

    // Each sign is in a group, or TeX would space it as a relation or an operator.
    fn short(&mut self, number: Dyadic, ups: Ups, nim: u64) {
        let is_counted = matches!(ups, Ups::Copies(..-2 | 3..));
        let plus = if is_counted { " + " } else { "" };
        if number != Dyadic::ZERO || (ups, nim) == (Ups::Copies(0), 0) {
            self.number(&number.into());
            self.put(plus);
        }
        let (Ups::Copies(signed) | Ups::Power(signed) | Ups::PowerSum(signed)) = ups;
        let count = signed.unsigned_abs();
        let (arrow, double, script) = match signed < 0 {
            true => (r"{\downarrow}", r"{\Downarrow}", '_'),
            false => (r"{\uparrow}", r"{\Uparrow}", '^'),
        };
        self.put(&match ups {
            Ups::Copies(-2..=2) => ["", arrow, double][count as usize].to_owned(),
            Ups::Copies(_) => format!(r"{count}{{\cdot}}{arrow}"),
            Ups::Power(_) => format!("{arrow}{script}{{{count}}}"),
            Ups::PowerSum(_) => format!("{arrow}{script}{{[{count}]}}"),
        });
        match nim {
            0 => {}
            1 => self.put(&format!(r"{plus}{{\ast}}")),
            _ => self.put(&format!(r"{plus}{{\ast}}{nim}")),
        }
    }
}
