//! What SWI-Prolog has and ferz lacks, so that a message does not blame the spelling.

const LISTS: &str = include_str!("absent.txt");

/// Each word of the lists, with the advice of its paragraph.
fn entries() -> impl Iterator<Item = (&'static str, &'static str)> {
    let paragraphs = LISTS.split("\n\n").skip(1).filter_map(|paragraph| paragraph.split_once('\n'));
    paragraphs.flat_map(|(advice, words)| words.split_whitespace().map(move |word| (word, advice)))
}

fn help_on(is_meant: impl Fn(&str) -> bool) -> Option<String> {
    let (_, advice) = entries().find(|(word, _)| is_meant(word))?;
    let verdict = "SWI-Prolog has this; ferz does not";
    Some(if advice == "-" { verdict.to_owned() } else { format!("{verdict}: {advice}") })
}

fn help_on_functor(name: &str, mark: char, arity: usize) -> Option<String> {
    help_on(|word| {
        let arities = word.strip_prefix(name).and_then(|rest| rest.strip_prefix(mark));
        arities.is_some_and(|arities| arities.split([',', ')']).any(|listed| listed.parse() == Ok(arity)))
    })
}

pub fn predicate(name: &str, arity: usize) -> Option<String> {
    help_on_functor(name, '/', arity)
}

pub fn function(name: &str, arity: usize) -> Option<String> {
    help_on_functor(name, '(', arity)
}

/// `path` is that of `library(Path)`, as it is written.
pub fn library(path: &str) -> Option<String> {
    let name = path.trim_matches(['\'', '"']).trim_start_matches("clp/").trim_end_matches(".pl");
    help_on(|word| word == name || word.ends_with('/') && name.starts_with(word))
}
