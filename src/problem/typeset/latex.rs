//! Markdown as LaTeX. Whatever the setter wrote is set as text, but for formulas.

use pulldown_cmark::{Alignment, Event, Tag, TagEnd};

use super::Document;
use crate::{Images, Statement, markdown};

/// The contest systems' classes load no font for Chinese, and a statement has no preamble. Titles
/// and headings are set in the sans font.
const CHINESE_FONT: &str = "\\ifdefined\\IfFontExistsTF
  \\def\\chinesefont#1{\\setmainfont{#1}\\setsansfont{#1}\\normalfont}
  \\IfFontExistsTF{Noto Serif CJK SC}{\\chinesefont{Noto Serif CJK SC}}{%
    \\IfFontExistsTF{FandolSong-Regular.otf}{\\chinesefont{FandolSong-Regular.otf}}{}}
\\fi
\\raggedright
";
const PREAMBLE: &str = "\\documentclass[11pt]{article}
\\usepackage[a4paper, margin=25mm]{geometry}
\\usepackage{amsmath, graphicx}
\\setlength{\\parindent}{0pt}
\\setlength{\\parskip}{1ex}
";
/// Without a package for it, TeX breaks no line within Chinese, so it is told where it may.
const LONGEST_UNBROKEN: usize = 8;

/// Without the sample and the limits, which the contest system adds.
pub fn statement(statement: &Statement) -> String {
    let title = escaped(&statement.title);
    let mut parts = vec![format!("\\problemname{{{title}}}")];
    if title != statement.title {
        parts[0] += &format!("\n%% plainproblemname: {}", statement.title);
    }
    parts.push(from_markdown(&statement.story, &statement.images));
    let mut sections = statement.sections();
    sections.push(statement.note_section());
    for (heading, text) in sections {
        parts.push(format!(
            "\\section*{{{heading}}}\n\n{}",
            from_markdown(text, &statement.images)
        ));
    }
    let body = parts.join("\n\n") + "\n";
    if body.contains(is_chinese) {
        format!("{CHINESE_FONT}{body}")
    } else {
        body
    }
}

/// A file that can be typeset by itself. Chinese needs XeLaTeX or LuaLaTeX.
pub fn whole(document: &Document) -> String {
    let body = format!(
        "\\begin{{center}}\\LARGE\\bfseries {}\\end{{center}}\n\n{}",
        escaped(&document.title),
        from_markdown(&document.body, &document.images)
    );
    let (fonts, choice) = if body.contains(is_chinese) {
        ("\\usepackage{fontspec}\n", CHINESE_FONT)
    } else {
        ("", "")
    };
    format!("{PREAMBLE}{fonts}\\begin{{document}}\n{choice}{body}\n\\end{{document}}\n")
}

fn is_chinese(letter: char) -> bool {
    matches!(letter, '\u{3000}'..='\u{9fff}' | '\u{ff00}'..='\u{ffef}')
}

pub fn escaped(text: &str) -> String {
    let mut latex = String::new();
    let mut unbroken = 0;
    for letter in text.chars() {
        // A line may not begin with a punctuation mark.
        if is_chinese(letter) && letter.is_alphabetic() && unbroken >= LONGEST_UNBROKEN {
            latex += "\\allowbreak{}";
            unbroken = 0;
        }
        unbroken = if is_chinese(letter) { unbroken + 1 } else { 0 };
        match letter {
            '&' | '%' | '$' | '#' | '_' | '{' | '}' => latex.extend(['\\', letter]),
            '\\' => latex += "\\textbackslash{}",
            '~' => latex += "\\textasciitilde{}",
            '^' => latex += "\\textasciicircum{}",
            '<' => latex += "\\textless{}",
            '>' => latex += "\\textgreater{}",
            '|' => latex += "\\textbar{}",
            '，' | '。' | '、' | '：' | '；' => {
                latex.push(letter);
                unbroken = LONGEST_UNBROKEN;
            }
            _ => latex.push(letter),
        }
    }
    latex
}

/// A comment sign would swallow the end of the formula.
fn formula(text: &str) -> String {
    let mut latex = String::new();
    for letter in text.chars() {
        let is_special =
            matches!(letter, '%' | '#') || (letter == '&' && !text.contains("\\begin"));
        if is_special && !latex.ends_with('\\') {
            latex.push('\\');
        }
        latex.push(letter);
    }
    latex
}

/// An image is a file beside the text. One that LaTeX cannot show leaves its caption.
pub fn from_markdown(text: &str, images: &Images) -> String {
    let mut latex = String::new();
    let mut is_in_block = false;
    let mut is_first_cell = true;
    let mut events = markdown::parse(text);
    while let Some(event) = events.next() {
        match event {
            Event::Start(Tag::Image { dest_url, .. }) => {
                let caption = markdown::caption(events.by_ref());
                latex += &match images.get(&*dest_url).filter(|image| image.suits_latex()) {
                    Some(image) => format!(
                        "\\includegraphics[width=0.6\\linewidth, height=0.3\\textheight, keepaspectratio]{{{}}}",
                        image.file_name()
                    ),
                    None => escaped(&caption),
                };
            }
            Event::Start(Tag::Table(alignments)) => {
                let columns: String = alignments.into_iter().map(column).collect();
                latex += &format!("\\begin{{tabular}}{{|{columns}}}\n\\hline\n");
            }
            Event::Start(Tag::TableHead | Tag::TableRow) => is_first_cell = true,
            Event::Start(Tag::TableCell) if is_first_cell => is_first_cell = false,
            Event::Start(Tag::CodeBlock(_)) => {
                is_in_block = true;
                latex += "\\begin{flushleft}\\ttfamily\\setlength{\\parskip}{0pt}\n";
            }
            Event::End(TagEnd::CodeBlock) => {
                is_in_block = false;
                latex += "\\end{flushleft}\n\n";
            }
            Event::Text(text) if is_in_block => {
                for line in text.lines() {
                    latex += &format!("\\mbox{{{}}}\\par\n", escaped(line).replace(' ', "~"));
                }
            }
            Event::Text(text) => latex += &escaped(&text),
            Event::Code(code) => latex += &format!("``\\texttt{{{}}}''", escaped(&code)),
            Event::InlineMath(text) => latex += &format!("${}$", formula(&text)),
            Event::DisplayMath(text) => latex += &format!("\\[{}\\]", formula(&text)),
            Event::SoftBreak => latex += "\n",
            Event::HardBreak => latex += "\\newline\n",
            Event::Rule => latex += "\\bigskip\n\n",
            Event::Start(tag) => latex += opening(&tag),
            Event::End(tag) => latex += closing(tag),
            _ => {}
        }
    }
    latex.trim_end().into()
}

fn column(alignment: Alignment) -> &'static str {
    match alignment {
        Alignment::None | Alignment::Left => "l|",
        Alignment::Center => "c|",
        Alignment::Right => "r|",
    }
}

fn opening(tag: &Tag) -> &'static str {
    match tag {
        Tag::Heading { .. } => "\\section*{",
        Tag::Emphasis => "\\emph{",
        Tag::Strong => "\\textbf{",
        Tag::BlockQuote(_) => "\\begin{quote}\n",
        Tag::List(None) => "\\begin{itemize}\n",
        Tag::List(Some(_)) => "\\begin{enumerate}\n",
        Tag::Item => "\\item{} ",
        Tag::TableCell => " & ",
        _ => "",
    }
}

fn closing(tag: TagEnd) -> &'static str {
    match tag {
        TagEnd::Paragraph | TagEnd::HtmlBlock => "\n\n",
        TagEnd::Heading(_) => "}\n\n",
        TagEnd::Emphasis | TagEnd::Strong => "}",
        TagEnd::BlockQuote(_) => "\\end{quote}\n\n",
        TagEnd::List(false) => "\\end{itemize}\n\n",
        TagEnd::List(true) => "\\end{enumerate}\n\n",
        TagEnd::Item => "\n",
        TagEnd::TableHead | TagEnd::TableRow => " \\\\ \\hline\n",
        TagEnd::Table => "\\end{tabular}\n\n",
        _ => "",
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_setters_text_stays_text_but_for_formulas() {
        for (markdown, latex) in [
            ("R&D at 100% #1", r"R\&D at 100\% \#1"),
            (r"\input{secret}", r"\textbackslash{}input\{secret\}"),
            ("`a_b`", r"``\texttt{a\_b}''"),
            (r"$N \le 6$", r"$N \le 6$"),
            ("$5% # a$", r"$5\% \# a$"),
            ("*a* **b**", r"\emph{a} \textbf{b}"),
            ("![A & B](lost.png)", r"A \& B"),
            ("- [x", "\\begin{itemize}\n\\item{} [x\n\\end{itemize}"),
        ] {
            assert_eq!(from_markdown(markdown, &Images::new()), latex);
        }
    }

    #[test]
    fn chinese_may_break_after_a_comma_and_never_before_one() {
        for (text, latex) in [
            ("一，二", r"一，\allowbreak{}二"),
            ("一二三四五六七八。", "一二三四五六七八。"),
            ("一二三四五六七八九", r"一二三四五六七八\allowbreak{}九"),
        ] {
            assert_eq!(escaped(text), latex);
        }
    }
}
