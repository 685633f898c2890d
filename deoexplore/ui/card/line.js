// The card's view of a line: its words, among which a click picks the licenser, and a button for each environment.
// The licenser runs from the word numbered `start` up to `stop`. The field `picked` says that the annotator chose it.

const JUDGED = "judged";
const NO_LICENSER = { start: "0", stop: "0", picked: "" };
const NEAR = 5; // So many words beyond the sentence are shown even on a phone.

function isSameReading(one, other) {
  return ["environment", "start", "stop"].every((name) => one[name] === other[name]);
}

class View {
  constructor(card) {
    this.card = card;
    this.content = null;
    this.drawn = null;
    const passage = card.find(".passage");
    passage.onclick = (event) => this.onWordClick(event);
    passage.onmousedown = (event) => event.shiftKey && event.preventDefault(); // It would select the text.
    card.find(".environments").onclick = ({ target }) => this.chooseEnvironment(target.closest("button"));
    card.find(".phrase").onclick = (event) => event.detail < 2 && this.setPhrase(!this.wantsPhrase);
    card.find(".restore").onclick = () => this.take(this.content?.guess);
    card.root.onkeydown = (event) => this.onKey(event);
  }

  // These keys mean something else in any control, so they are the card's only while it has the focus itself.
  onKey(event) {
    if (event.target !== this.card.root || event.ctrlKey || event.metaKey || event.altKey) return;
    const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (step) this.moveLicenser(step);
    else if (event.key !== "Enter" && event.key !== " ") return;
    else if (!event.repeat) this.card.act(JUDGED, event.timeStamp);
    event.preventDefault();
  }

  get span() {
    const { start, stop } = this.card.fields;
    return [Number(start), Number(stop)];
  }

  isNpi(at) {
    return at >= this.content.npi[0] && at < this.content.npi[1];
  }

  setPhrase(isOn) {
    this.wantsPhrase = isOn;
    this.card.find(".phrase").ariaPressed = isOn;
  }

  take(fields) {
    if (fields) this.card.fill({ ...fields, note: this.card.fields.note, picked: "" });
  }

  onWordClick(event) {
    const at = Number(event.target.dataset.at);
    if (!this.content || Number.isNaN(at) || this.isNpi(at) || event.detail > 1) return;
    const [start, stop] = this.span;
    if (start < stop && (event.shiftKey || this.wantsPhrase)) {
      this.card.fill({ start: Math.min(start, at), stop: Math.max(start + 1, at + 1), picked: "yes" });
    } else if (start === at && stop === at + 1) {
      this.card.fill(NO_LICENSER);
    } else {
      this.pick(at);
    }
  }

  moveLicenser(step) {
    if (!this.content) return;
    const [start, stop] = this.span;
    let at = (start < stop ? start : this.content.npi[0]) + step;
    while (this.isNpi(at)) at += step;
    if (at >= 0 && at < this.content.words.length) this.pick(at);
  }

  // A word brings its environment along, unless the annotator has just chosen one that takes a licenser.
  pick(at) {
    const { environment } = this.card.fields;
    const isKept = environment === this.chosen && !this.button(environment).hasAttribute("data-unlicensed");
    const following = isKept ? environment : this.content.suggested[at];
    this.card.fill({ environment: following, start: at, stop: at + 1, picked: "yes" });
  }

  // An environment brings its licenser along, unless the annotator has picked one.
  chooseEnvironment(button) {
    if (!button || !this.content) return;
    const environment = (this.chosen = button.value);
    const { guess, fitting } = this.content;
    const at = fitting[environment];
    if (button.hasAttribute("data-unlicensed")) this.card.fill({ environment, ...NO_LICENSER });
    else if (this.card.fields.picked || this.card.fields.environment === environment) this.card.fill({ environment });
    else if (environment === guess.environment) this.take(guess);
    else this.card.fill({ environment, ...(at === undefined ? NO_LICENSER : { start: at, stop: at + 1 }) });
  }

  button(environment) {
    return this.card.find(`.environments [value="${environment}"]`);
  }

  draw(turn) {
    this.content = turn?.content ?? null;
    // To draw the words again would take one from under the pointer.
    const drawn = JSON.stringify([turn?.item, this.content]);
    if (drawn !== this.drawn) {
      this.drawn = drawn;
      this.chosen = null;
      this.setPhrase(false);
      this.card.find(".passage").replaceChildren(...(this.content ? this.words() : []));
      this.card.find(".sides").replaceChildren(...(this.content ? this.sides(turn) : []));
    }
    if (this.content) return this.drawReading();
    this.card.find(".reading").textContent = turn?.title ?? "All done";
    this.card.find(".about").textContent = turn ? "" : "Nothing is left in this queue.";
  }

  words() {
    const [first, last] = this.content.sentence;
    return this.content.words.flatMap((spaced, at) => {
      const word = element("span", [spaced.trimStart()]);
      word.dataset.at = at;
      word.classList.toggle("npi", this.isNpi(at));
      word.classList.toggle("outside", at < first || at >= last);
      word.classList.toggle("far", at < first - NEAR || at >= last + NEAR);
      return spaced.startsWith(" ") ? [" ", word] : [word];
    });
  }

  sides({ item, title }) {
    const row = (said, label, action) => {
      const button = element("button", [label], { onclick: (event) => event.detail < 2 && action() });
      return element("li", [element("span", said), button]);
    };
    const rows = this.content.sides.map(({ who, said, note, fields }, number) => {
      const made = row([`${who}: `, element("b", [said]), note && ` — ${note}`], "Take this", () => this.take(fields));
      if (number < 9) {
        made.lastChild.ariaKeyShortcuts = number + 1;
        made.lastChild.prepend(element("kbd", [`${number + 1}`], { ariaHidden: true }));
      }
      return made;
    });
    const withdraw = () => {
      this.take(this.content.guess);
      this.card.post({ action: "withdrawn", item, title, fields: this.card.fields, stays: true });
    };
    const { own } = this.content;
    return own ? [...rows, row(["You said: ", element("b", [own])], "Withdraw", withdraw)] : rows;
  }

  drawReading() {
    const { words, npi, guess, about, sides, is_guess: hasGuess } = this.content;
    const fields = this.card.fields;
    const [start, stop] = this.span;
    const text = (from, to) => words.slice(from, to).join("").trim();
    const licenser = start < stop ? [element("small", [" licensed by "]), text(start, stop)] : [];
    const chosen = this.button(fields.environment);
    const environment = chosen.lastChild.textContent;
    this.card.find(".reading").replaceChildren(text(...npi), element("small", [" → "]), environment, ...licenser);

    const isGuess = isSameReading(fields, guess);
    const state = isGuess ? "The guess" : "Your correction";
    this.card.find(".about").textContent = [hasGuess && state, about].filter(Boolean).join(" · ");
    Object.assign(this.card.find(".restore"), { disabled: isGuess, hidden: !hasGuess });
    this.card.find(".meaning").textContent = `Click a word to make it the licenser. Here, ${environment} = ${chosen.title}.`;
    for (const word of this.card.find(".passage").children) {
      word.classList.toggle("licenser", word.dataset.at >= start && word.dataset.at < stop);
    }
    for (const button of this.card.find(".environments").children) button.ariaPressed = button.value === fields.environment;
    sides.forEach((side, number) => {
      this.card.find(".sides").children[number].ariaCurrent = isSameReading(fields, side.fields);
    });
  }
}
