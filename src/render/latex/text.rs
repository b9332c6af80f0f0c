//! Any text as LaTeX that pdflatex takes with no package.

use crate::render::table::on_one_line;

/// What LaTeX's default fonts can set as it is, beyond ASCII.
const NATIVE: &str = "\u{a0}\u{ad}\u{200c}\u{feff}¡¢£¤¥¦§¨©ª¬®¯°²³´µ¶·¸¹º¼½¾¿×÷\
    ÀÁÂÃÄÅÆÇÈÉÊËÌÍÎÏÑÒÓÔÕÖØÙÚÛÜÝßàáâãäåæçèéêëìíîïñòóôõöøùúûüýÿ\
    ĀāĂăĆćĈĉĊċČčĎďĒēĔĕĖėĚěĜĝĞğĠġĢģĤĥĨĩĪīĬĭİıĲĳĴĵĶķĹĺĻļĽľŁłŃńŅņŇňŌōŎŏŐőŒœŔŕŖŗŘřŚśŜŝŞşŠšŢţŤťŨũŪūŬŭŮůŰűŴŵŶŷŸŹźŻżŽž\
    ƒǄǅǆǇǈǉǊǋǌǍǎǏǐǑǒǓǔǢǣǦǧǨǩǰǴǵȘșȚțȲȳȷḂḃḍḞḟḠḡḥḰḱḷṃṅṇṛṣṭẎẏẐẑẞỲỳ\
    ‐‑‒–—―‖‘’“”†‡•…‰‱※‽⁄⁎⁒₡₤₦₩₫€₱℃№℗℞℠™\u{2126}℧℮←→␢␣◦◯♪⟨⟩ﬀﬁﬂﬃﬄﬅﬆ";

/// Each word is a character and then the mathematics that sets it.
const MATHEMATICS: &str = r"
    α\alpha β\beta γ\gamma δ\delta ε\varepsilon ϵ\epsilon ζ\zeta η\eta θ\theta ϑ\vartheta ι\iota κ\kappa
    λ\lambda μ\mu ν\nu ξ\xi οo π\pi ϖ\varpi ρ\rho ϱ\varrho ς\varsigma σ\sigma τ\tau υ\upsilon φ\varphi ϕ\phi
    χ\chi ψ\psi ω\omega
    Α\mathrm{A} Β\mathrm{B} Γ\Gamma Δ\Delta Ε\mathrm{E} Ζ\mathrm{Z} Η\mathrm{H} Θ\Theta Ι\mathrm{I} Κ\mathrm{K}
    Λ\Lambda Μ\mathrm{M} Ν\mathrm{N} Ξ\Xi Ο\mathrm{O} Π\Pi Ρ\mathrm{P} Σ\Sigma Τ\mathrm{T} Υ\Upsilon Φ\Phi
    Χ\mathrm{X} Ψ\Psi Ω\Omega
    ά\acute\alpha έ\acute\varepsilon ή\acute\eta ί\acute\iota ό\acute{o} ύ\acute\upsilon ώ\acute\omega
    ↑\uparrow ↓\downarrow ⇑\Uparrow ⇓\Downarrow ↕\updownarrow ↔\leftrightarrow ⇐\Leftarrow ⇒\Rightarrow
    ⇔\Leftrightarrow ↦\mapsto ↗\nearrow ↘\searrow ↙\swarrow ↖\nwarrow ⟶\longrightarrow ⟹\Longrightarrow
    ∗\ast ⋆\star ★\star ±\pm ∓\mp −- ⋅\cdot ∙\bullet ∘\circ ⊕\oplus ⊖\ominus ⊗\otimes ⊙\odot ∕/ ⧾+ ⧿-
    ≤\le ≥\ge ⩽\le ⩾\ge ≠\ne ≈\approx ≡\equiv ≢\not\equiv ≅\cong ≃\simeq ∼\sim ∝\propto ≪\ll ≫\gg ≺\prec ≻\succ
    ⪯\preceq ⪰\succeq ≰\not\le ≱\not\ge ≮\not< ≯\not> ≔:= ∣\mid ∥\parallel ⊥\perp ⊤\top ⊢\vdash
    ◁\triangleleft ▷\triangleright ⊲\triangleleft ⊳\triangleright ⧏\mathord{\triangleleft}| ⧐|\mathord{\triangleright}
    ∈\in ∉\notin ∋\ni ⊂\subset ⊃\supset ⊆\subseteq ⊇\supseteq ∪\cup ∩\cap ∖\setminus ∅\emptyset
    ∧\wedge ∨\vee ∀\forall ∃\exists ∞\infty ∂\partial ∇\nabla ∆\Delta ∑\sum ∏\prod ∫\int ∮\oint √\surd ✓\surd
    ⌊\lfloor ⌋\rfloor ⌈\lceil ⌉\rceil ′' ″'' ⋯\cdots ⋮\vdots ℓ\ell ℵ\aleph ℏ\hbar
    ℕ\mathbf{N} ℤ\mathbf{Z} ℚ\mathbf{Q} ℝ\mathbf{R} ℂ\mathbf{C} 𝔻\mathbf{D} 𝔾\mathbf{G}
    𝒢\mathcal{G} ℒ\mathcal{L} 𝒩\mathcal{N} 𝒫\mathcal{P} ℛ\mathcal{R} 𝒬\mathcal{Q}
    ●\bullet ○\circ △\triangle ◇\diamond ♠\spadesuit ♣\clubsuit ♡\heartsuit ♢\diamondsuit ♭\flat ♯\sharp
    ⁰^0 ⁴^4 ⁵^5 ⁶^6 ⁷^7 ⁸^8 ⁹^9 ⁺^+ ⁻^- ⁿ^n ᴸ^L ᴿ^R
    ₀_0 ₁_1 ₂_2 ₃_3 ₄_4 ₅_5 ₆_6 ₇_7 ₈_8 ₉_9 ₊_+ ₋_- ₙ_n ᵢ_i ₖ_k ₜ_t
    ⅓\frac13 ⅔\frac23 ⅕\frac15 ⅖\frac25 ⅗\frac35 ⅘\frac45 ⅙\frac16 ⅚\frac56 ⅛\frac18 ⅜\frac38 ⅝\frac58 ⅞\frac78";

fn mathematics(c: char) -> Option<&'static str> {
    MATHEMATICS.split_ascii_whitespace().find_map(|word| word.strip_prefix(c))
}

fn is_foreign(c: char) -> bool {
    !c.is_ascii() && !NATIVE.contains(c) && mathematics(c).is_none()
}

/// Text that typesets as itself, wherever it stands.
pub fn escape(text: &str) -> String {
    let characters: Vec<char> = on_one_line(text.to_owned()).chars().collect();
    let mut out = String::new();
    for run in characters.chunk_by(|&a, &b| is_foreign(a) && is_foreign(b)) {
        match run[0] {
            c @ ('#' | '$' | '%' | '&' | '_' | '{' | '}') => out.extend(['\\', c]),
            // These would join a ligature, or be taken for an argument of the `\\` before them.
            c @ ('[' | '*' | '`') => out.extend(['{', c, '}']),
            c @ ('-' | '\'' | ',') if out.ends_with(c) => out.extend(['{', '}', c]),
            '\\' => out += r"\textbackslash{}",
            '^' => out += r"\textasciicircum{}",
            '~' => out += r"\textasciitilde{}",
            '<' => out += r"\textless{}",
            '>' => out += r"\textgreater{}",
            '|' => out += r"\textbar{}",
            '"' => out += r#"\texttt{\char34}"#,
            '\u{2002}'..='\u{200a}' | '\u{202f}' => out += r"\,",
            c if c.is_ascii() || NATIVE.contains(c) => out.push(c),
            c if let Some(sign) = mathematics(c) => out.extend(["$", sign, "$"]),
            _ => out += &foreign(run),
        }
    }
    out
}

/// The characters themselves in a document that has chosen fonts with room for them, and otherwise their
/// numbers in Unicode: the default fonts end at 127.
fn foreign(run: &[char]) -> String {
    let numbers: Vec<String> = run.iter().map(|&c| format!("[U+{:04X}]", u32::from(c))).collect();
    format!(r"\iffontchar\font200 {}\else{{}}{}\fi{{}}", String::from_iter(run), numbers.join(r"\allowbreak"))
}

/// Breaks a line that TeX could not read whole, at spaces where it has any.
pub fn in_short_lines(latex: String) -> String {
    // TeX holds 200,000 bytes of the lines that it is reading.
    const LONGEST_READABLE: usize = 190_000;
    const LINE: usize = 100;
    if latex.lines().all(|line| line.len() <= LONGEST_READABLE) {
        return latex;
    }
    let (mut out, mut start, mut is_in_command, mut last) = (String::new(), 0, false, ' ');
    for c in latex.chars() {
        let length = out.len() - start;
        let is_break = c == '\n' || (c == ' ' && last != ' ' && length > LINE);
        if !is_break && length > 10 * LINE && !is_in_command && c != ' ' {
            out += "%\n";
            start = out.len();
        }
        out.push(if is_break { '\n' } else { c });
        start = if is_break { out.len() } else { start };
        (is_in_command, last) = (c == '\\' || (is_in_command && c.is_ascii_alphabetic()), c);
    }
    out
}
