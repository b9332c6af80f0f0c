//! Builtins that draw, typeset and write files.

use crate::engine::Form;
use crate::eval::Effect;
use crate::eval::{Context, Topic};
use crate::render::plot::{Settings, scene};
use crate::value::{Error, FromValue, Record, Result, Value};

pub static TOPIC: Topic = Topic { title: "Pictures and files", builtins: BUILTINS, ..Topic::EMPTY };

builtins!(
    /// Writes a picture to an SVG file, and gives the file's path. A thermograph is drawn with its exact
    /// corners, and a list or record of them is overlaid; a game or a form is drawn as a tree; a table, such
    /// as a sweep, as bars. `settings` is a record that may give `title`; `scaffolds` (true or false) for
    /// thermographs; `depth` for a tree; and `columns` (a list of names) for bars.
    /// Like `write`, it must be a statement of its own.
    ///
    /// > plot(thermograph({10|{8|0}}), "threat.svg", (scaffolds = true))
    /// threat.svg
    #[declare(effect = Effect::WritesFiles)]
    fn plot(context: Context, subject: &Value, path: &str, settings: Option<&Record>) -> Result<String> {
        if !path.to_lowercase().ends_with(".svg") {
            let error = Error::new("`plot` writes SVG, so the file's name must end in `.svg`");
            return Err(error.help("for LaTeX, use `write(\"name.tex\", tikz(subject))`").in_argument(1));
        }
        let picture = crate::render::svg::document(&scene(subject, Settings(settings, 2))?);
        context.write(path, &picture).map_err(|error| error.in_argument(1))
    }

    /// The picture that `plot` would write, as a string.
    ///
    /// > split(svg(thermograph(+-1), (title = "x < y")), "\n")[1]
    /// <title>x &lt; y</title>
    fn svg(subject: &Value, settings: Option<&Record>) -> Result<String> {
        Ok(crate::render::svg::document(&scene(subject, Settings(settings, 1))?))
    }

    /// The picture that `plot` would write, as a `tikzpicture` for LaTeX.
    ///
    /// > reverse(split(tikz(thermograph(+-1)), "\n"))[0]
    /// \end{tikzpicture}
    fn tikz(subject: &Value, settings: Option<&Record>) -> Result<String> {
        crate::render::tikz::picture(&scene(subject, Settings(settings, 1))?).ok_or_else(|| {
            let error = Error::new("this picture is larger than TeX can hold");
            error
                .help("use `plot`, or draw less of it, as the setting `depth` does for a tree")
                .in_argument(0)
        })
    }

    /// A value as LaTeX mathematics, without dollar signs; `game` reads a game back from it. A table
    /// becomes a `tabular`, and a string becomes text with its special characters escaped.
    ///
    /// > latex({10|+-15/8})
    /// \{10 \mid \pm \frac{15}{8}\}
    fn latex(value: &Value) -> String {
        crate::render::latex::latex(value)
    }

    /// A game or a form with longer bars in place of inner braces. It can be pasted back.
    ///
    /// > slash_notation({2|{1|{0|-1}}})
    /// {2|||1||0|-1}
    fn slash_notation(g: Form) -> String {
        crate::render::slashes::slash_notation(g)
    }

    /// Writes a string to a file, ending it with a newline, and gives the file's path. The path is relative to
    /// the script. A file that is there is replaced whole, or else left as it was. Two lists of one length write
    /// several files. It must be a statement of its own, outside any function or comprehension.
    ///
    /// > write("value.tex", latex(1/2*))
    /// value.tex
    #[declare(effect = Effect::WritesFiles)]
    fn write(context: Context, path: &Value, text: &Value) -> Result<Value> {
        let paths = strings(path, "path").map_err(|error| error.in_argument(0))?;
        let texts = strings(text, "text").map_err(|error| {
            error.help("`show`, `latex`, `svg` and `tikz` make a string of a value").in_argument(1)
        })?;
        if paths.len() != texts.len() {
            let message = format!(
                "`write` needs a text for each path, and was given {} for {}",
                texts.len(),
                paths.len()
            );
            return Err(Error::new(message).help("`join(texts, \"\\n\")` makes one text of several"));
        }
        let each = paths.iter().zip(&texts).map(|(path, text)| context.write(path, text));
        let mut written = each.collect::<Result<Vec<String>>>().map_err(|error| error.in_argument(0))?;
        Ok(if matches!(path, Value::List(_)) { written.into() } else { written.remove(0).into() })
    }
);

/// One string, or those of a list.
fn strings(value: &Value, parameter: &str) -> Result<Vec<String>> {
    let what = format!("`{parameter}` in `write(path, text)`");
    match value {
        Value::List(list) => list
            .iter()
            .map(|item| Ok(<&str>::expect(&item, &format!("each item of {what}"))?.to_owned()))
            .collect(),
        _ => Ok(vec![<&str>::expect(value, &what)?.to_owned()]),
    }
}
