//! The well-founded model of a ground program: propagation, and the removal of unfounded sets when that stalls.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Truth {
    True,
    False,
    Undefined,
}

impl Truth {
    pub fn of_literal(self, is_positive: bool) -> Truth {
        match self {
            Truth::Undefined => Truth::Undefined,
            _ if (self == Truth::True) == is_positive => Truth::True,
            _ => Truth::False,
        }
    }
}

struct Rule {
    head: usize,
    /// How many of its literals, and of its positive ones, are not yet true.
    open: usize,
    open_positive: usize,
    is_refuted: bool,
}

#[derive(Default)]
struct Proposition {
    /// The rules whose bodies mention it, each with whether that is positive.
    uses: Vec<(usize, bool)>,
    unrefuted_rules: usize,
}

#[derive(Default)]
pub struct Program {
    atoms: Vec<Proposition>,
    rules: Vec<Rule>,
}

impl Program {
    pub fn new_atom(&mut self) -> usize {
        self.atoms.push(Proposition::default());
        self.atoms.len() - 1
    }

    pub fn add_rule(&mut self, head: usize, body: impl IntoIterator<Item = (usize, bool)>) {
        let mut rule = Rule { head, open: 0, open_positive: 0, is_refuted: false };
        for (atom, is_positive) in body {
            self.atoms[atom].uses.push((self.rules.len(), is_positive));
            rule.open += 1;
            rule.open_positive += usize::from(is_positive);
        }
        self.atoms[head].unrefuted_rules += 1;
        self.rules.push(rule);
    }

    /// The truth of each atom, and the work that it took.
    pub fn model(mut self) -> (Vec<Truth>, usize) {
        let (mut model, mut work) = (vec![Truth::Undefined; self.atoms.len()], 0);
        let facts = self.rules.iter().filter(|rule| rule.open == 0);
        let mut decided: Vec<(usize, Truth)> = facts.map(|rule| (rule.head, Truth::True)).collect();
        loop {
            self.propagate(&mut model, decided);
            decided = self.unfounded(&model).map(|atom| (atom, Truth::False)).collect();
            work += self.rules.len();
            if decided.is_empty() {
                return (model, work);
            }
        }
    }

    fn propagate(&mut self, model: &mut [Truth], mut decided: Vec<(usize, Truth)>) {
        while let Some((atom, truth)) = decided.pop() {
            if model[atom] != Truth::Undefined {
                continue;
            }
            model[atom] = truth;
            for (rule, is_positive) in std::mem::take(&mut self.atoms[atom].uses) {
                let rule = &mut self.rules[rule];
                if truth.of_literal(is_positive) == Truth::True {
                    rule.open -= 1;
                    rule.open_positive -= usize::from(is_positive);
                    decided.extend((rule.open == 0).then_some((rule.head, Truth::True)));
                } else if !std::mem::replace(&mut rule.is_refuted, true) {
                    let left = &mut self.atoms[rule.head].unrefuted_rules;
                    *left -= 1;
                    decided.extend((*left == 0).then_some((rule.head, Truth::False)));
                }
            }
        }
    }

    /// The undecided atoms that could not be derived even if every undecided negation held.
    fn unfounded(&self, model: &[Truth]) -> impl Iterator<Item = usize> {
        let mut missing: Vec<usize> = self.rules.iter().map(|rule| rule.open_positive).collect();
        let mut ready: Vec<usize> = (0..missing.len()).filter(|&rule| missing[rule] == 0).collect();
        let mut is_possible = vec![false; self.atoms.len()];
        while let Some(rule) = ready.pop() {
            let Rule { head, is_refuted, .. } = self.rules[rule];
            if !is_refuted && !std::mem::replace(&mut is_possible[head], true) {
                for &(user, _) in self.atoms[head].uses.iter().filter(|&&(_, is_positive)| is_positive) {
                    missing[user] -= 1;
                    ready.extend((missing[user] == 0).then_some(user));
                }
            }
        }
        (0..model.len()).filter(move |&atom| model[atom] == Truth::Undefined && !is_possible[atom])
    }
}
