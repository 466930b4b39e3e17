// Works out what a ground logic program derives from the player's marks. program.py writes the program.
//
// Atoms are numbers, and the literal -a means "not a". A rule derives its head once the weights of its true literals
// reach its bound. Some atoms are open, so there are three answers: an atom is certain, impossible, or neither.

const OPEN_ATOM = 1; // it is never decided, and it stands in the body of each rule that was a choice

class Program {
  #rules;
  #uses = new Map(); // for each atom, the rules that have it without "not", and its weight there

  constructor(rules) {
    this.#rules = rules.map(([head, literals, bound = literals.length, weights = []], number) => {
      const negated = [];
      literals.forEach((literal, index) => {
        const weight = weights[index] ?? 1;
        if (literal < 0) negated.push([-literal, weight]);
        else if (this.#uses.has(literal)) this.#uses.get(literal).push([number, weight]);
        else this.#uses.set(literal, [[number, weight]]);
      });
      return { head, bound, negated };
    });
  }

  // The atoms that hold however the open ones are decided. This is the well-founded model, found by alternating
  // between what is possible given what is certain, and what is certain given what is possible.
  certain(facts, open = []) {
    let certain = new Set(facts);
    for (;;) {
      const possible = this.#derived([...facts, ...open, OPEN_ATOM], certain);
      const more = this.#derived(facts, possible);
      if (more.size === certain.size) return certain;
      certain = more;
    }
  }

  // All that follows from some atoms, if "not a" holds for each atom that is not among the assumed.
  #derived(given, assumed) {
    const derived = new Set(given);
    const lacking = this.#rules.map(({ head, bound, negated }) => {
      const rest = negated.reduce((sum, [atom, weight]) => (assumed.has(atom) ? sum : sum - weight), bound);
      if (rest <= 0) derived.add(head);
      return rest;
    });
    // The loop over a Set also visits the atoms that are added on the way.
    for (const atom of derived) {
      for (const [number, weight] of this.#uses.get(atom) ?? []) {
        lacking[number] -= weight;
        if (lacking[number] <= 0) derived.add(this.#rules[number].head);
      }
    }
    return derived;
  }
}
