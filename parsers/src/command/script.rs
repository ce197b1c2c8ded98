//! Lists, pipelines and loops.

use super::expand::{self, Variables};
use super::lex::{self, Token};
use super::{Command, Word, literal, wrappers};

/// Past these, the rest of the line is not followed, and its output is known by content alone.
const MOST_STEPS: usize = 1024;
const LONGEST_LINE: usize = 16 * 1024;
const DEEPEST: usize = 8;

type Statement<'t, 'a> = &'t [Token<'a>];

pub fn commands(line: &str, depth: usize) -> Vec<Command<'_>> {
    if depth > DEEPEST || line.len() > LONGEST_LINE {
        return Vec::new();
    }
    if let Some(words) = lex::plain_words(line).filter(|words| is_simple(words)) {
        let mut commands = Vec::with_capacity(1);
        wrappers::unwrap(words, depth, &mut commands);
        return commands;
    }
    let tokens = lex::tokens(line);
    let statements: Vec<_> = tokens.split(|&token| token == Token::Then).map(unprefixed).collect();
    let mut script = Script { variables: Vec::new(), commands: Vec::new(), steps: 0 };
    script.run(&statements, depth);
    script.commands
}

/// Whether the words run one program, and are no part of a loop or a condition.
fn is_simple(words: &[Word]) -> bool {
    let keywords = ["for", "while", "until", "do", "done", "if", "then", "else", "fi"];
    words.len() <= MOST_STEPS && words.first().is_some_and(|first| !keywords.contains(&&**first))
}

/// The statement without the keywords that only lead into it.
fn unprefixed<'t, 'a>(mut statement: Statement<'t, 'a>) -> Statement<'t, 'a> {
    while let [Token::Word("do" | "then" | "else" | "if" | "{" | "!"), rest @ ..] = statement {
        statement = rest;
    }
    statement
}

struct Script<'a> {
    variables: Variables<'a>,
    commands: Vec<Command<'a>>,
    steps: usize,
}

impl<'a> Script<'a> {
    fn run(&mut self, mut statements: &[Statement<'_, 'a>], depth: usize) {
        while let [statement, rest @ ..] = statements
            && self.steps < MOST_STEPS
            && depth <= DEEPEST
        {
            self.steps += 1;
            statements = rest;
            let mut first = self.commands.len();
            let mut ending = *statement;
            match statement {
                [Token::Word("for" | "while" | "until"), head @ ..] => {
                    let (body, after) = rest.split_at(loop_length(rest));
                    self.run_loop(head, body, depth);
                    ending = after.first().copied().unwrap_or_default();
                    statements = after.get(1..).unwrap_or_default();
                }
                [Token::Word("}" | "fi" | "done"), ..] => first = 0,
                _ => self.run_simple(statement, depth),
            }
            self.redirect(first, ending);
        }
    }

    fn run_loop(&mut self, head: Statement<'_, 'a>, body: &[Statement<'_, 'a>], depth: usize) {
        if let [Token::Word(name), Token::Word("in"), list @ ..] = head {
            let values = self.words(list);
            if values.iter().all(|value| literal(value).is_some()) {
                for value in values {
                    self.variables.push((name, value));
                    self.run(body, depth + 1);
                }
                return;
            }
            self.variables.retain(|(known, _)| known != name);
        }
        let first = self.commands.len();
        self.run(body, depth + 1);
        for command in &mut self.commands[first..] {
            (command.repeats, command.loop_number) = (true, first);
        }
    }

    fn run_simple(&mut self, statement: Statement<'_, 'a>, depth: usize) {
        if let [Token::Word(only)] | [Token::Word("export"), Token::Word(only)] = statement
            && let Some((name, value)) = wrappers::assignment(only)
        {
            let value = self.words(&[Token::Word(value)]).pop().unwrap_or_default();
            self.variables.push((name, value));
        }
        let stage = statement.split(|&token| token == Token::Pipe).next().unwrap_or_default();
        let words = self.words(stage);
        wrappers::unwrap(words, depth, &mut self.commands);
    }

    /// The words of one stage of a pipeline, without its redirections.
    fn words(&self, stage: Statement<'_, 'a>) -> Vec<Word<'a>> {
        let mut words = Vec::with_capacity(stage.len());
        let mut tokens = stage.iter();
        while let Some(token) = tokens.next() {
            match token {
                Token::Word(raw) if words.len() < MOST_STEPS => {
                    expand::word(raw, &self.variables, &mut words);
                }
                _ => drop(tokens.next()),
            }
        }
        words
    }

    /// Applies the statement's pipes and redirections to the commands from `first` on.
    fn redirect(&mut self, first: usize, statement: Statement<'_, 'a>) {
        let (mut filtered, mut file) = (statement.contains(&Token::ErrorsTo), None);
        for stage in statement.split(|&token| token == Token::Pipe).skip(1) {
            let words = self.words(stage);
            let words: Vec<&str> =
                words.iter().map(|w| &**w).skip_while(|&w| w == "sudo").collect();
            match words[..] {
                ["tee", .., path] if path.starts_with("/sys/") => {
                    file = Some(path.to_owned().into())
                }
                ["tee" | "column", ..] | ["cat" | "jq"] | ["jq", "."] | [_, "-m", "json.tool"] => {}
                ["json" | "json-pretty" | "no-more"] => {}
                _ => filtered = true,
            }
        }
        if let Some(at) = statement.iter().position(|&token| token == Token::OutputTo) {
            file = self.words(&statement[at + 1..]).into_iter().next();
        }
        for command in &mut self.commands[first..] {
            command.filtered |= filtered;
            command.writes_to = command.writes_to.take().or_else(|| file.clone());
        }
    }
}

/// How many statements come before the `done` that ends the loop.
fn loop_length(statements: &[Statement]) -> usize {
    let mut depth = 1;
    let done = statements.iter().position(|statement| {
        match statement.first() {
            Some(Token::Word("for" | "while" | "until")) => depth += 1,
            Some(Token::Word("done")) => depth -= 1,
            _ => {}
        }
        depth == 0
    });
    done.unwrap_or(statements.len())
}
