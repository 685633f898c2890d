// The card's view of a word: its judgements so far, its entailment test and its lines.

const NEW_USE = "new"; // The field `editing` has this, or the handle of the judgement being changed, or nothing.
const DETAILS = ["word_class", "argument", "strictness", "example"];
const NO_CONTENT = { about: "", sides: [], blind: "", questions: [], lines: "" };
const FINISHED = { ...NO_CONTENT, about: "Nothing is left in this queue." };

class View {
  constructor(card) {
    this.card = card;
    this.drawn = {};
    this.wantsEntry = stored("entry") ?? false;
    card.find(".more").onclick = () => this.toggleEntry();
    card.find(".lines").onclick = (event) => this.pickExample(event);
  }

  draw(turn) {
    const content = turn ? (turn.content ?? NO_CONTENT) : FINISHED;
    const fields = this.card.fields;
    this.drawIfChanged("title", turn?.title ?? "All done", (title) => (this.card.find(".word").textContent = title));
    this.card.find(".about").textContent = content.about;
    this.drawIfChanged("sides", [content.sides, content.blind, fields.editing], () => this.drawSides(content, fields));
    this.drawIfChanged("test", content.questions, () => this.drawTest(content));
    // The server has escaped the corpus's text.
    this.drawIfChanged("lines", content.lines, (lines) => (this.card.find(".lines").innerHTML = lines));
    this.drawEntry(fields);
  }

  // To draw a part again would close an open passage, or take a button from under the pointer.
  drawIfChanged(part, value, draw) {
    const text = JSON.stringify(value);
    if (this.drawn[part] !== text) draw(value);
    this.drawn[part] = text;
  }

  drawSides({ sides, blind }, { editing }) {
    this.card.find(".sides").replaceChildren(...sides.map((side) => this.side(side, editing)));
    let hint = [];
    if (editing) {
      const task = editing === NEW_USE ? "Type the frame of the other use" : "Change the frame or note if you wish";
      hint = [`${task}, then give the label.`, this.button("Cancel", () => this.cancelEditing())];
    } else if (sides.some((side) => side.is_mine)) {
      hint = [this.button("Add another use", () => this.addUse())];
    }
    this.card.find(".hint").replaceChildren(...[blind, ...hint].filter(Boolean));
  }

  side(side, editing) {
    const { who, label, fields, details } = side;
    const said = [
      `${who}: `,
      element("b", [this.card.said(label)]),
      fields.frame && ` in the frame “${fields.frame}”`,
      fields.note && ` — ${fields.note}`,
      details && element("small", [details]),
    ];
    const row = element("li", [element("span", said, { className: "said" })]);
    row.dataset.label = label;
    if (side.is_mine) {
      row.ariaCurrent = editing === side.handle;
      row.append(
        this.button("Change", () => this.card.fill({ ...fields, editing: side.handle })),
        this.button("Withdraw", () => this.withdraw(side)),
      );
    }
    return row;
  }

  // The second click of a double click may fall on a button that has only just come there.
  button(text, action) {
    return element("button", [text], { onclick: (event) => event.detail < 2 && action() });
  }

  addUse() {
    this.card.showFields({});
    this.card.fill({ editing: NEW_USE });
    setTimeout(() => this.card.find("[name=frame]").focus());
  }

  cancelEditing() {
    this.card.showFields({});
    this.card.fill(this.card.turn.fields);
  }

  withdraw(side) {
    const { item, title } = this.card.turn;
    this.card.showFields({});
    store(this.card.draftName(item), null);
    this.card.post({ action: "withdrawn", item, title, fields: { ...side.fields, editing: side.handle }, stays: true });
  }

  drawTest({ questions, opening, origin }) {
    const question = ([premise, conclusion, meaning]) =>
      element("p", [`${opening} `, element("q", [premise]), " entail ", element("q", [conclusion]), `? ${meaning}`]);
    const source = origin ? [element("small", [origin])] : [];
    this.card.find(".test").replaceChildren(...questions.map(question), ...source);
  }

  // The entry's fields are never hidden while they hold something, as that would be saved unseen.
  drawEntry(fields) {
    const entry = this.card.find(".entry");
    const isOpen = this.wantsEntry || DETAILS.some((name) => fields[name]) || entry.matches(":focus-within");
    entry.hidden = !isOpen;
    this.card.find(".more").ariaExpanded = isOpen;
    for (const button of this.card.root.querySelectorAll(".pick")) {
      button.ariaPressed = button.value === fields.example;
    }
  }

  toggleEntry() {
    this.wantsEntry = !this.wantsEntry;
    store("entry", this.wantsEntry);
    this.drawEntry(this.card.fields);
  }

  pickExample(event) {
    const button = event.target.closest(".pick");
    if (!button || event.detail > 1) return;
    event.preventDefault();
    this.card.fill({ example: button.value === this.card.fields.example ? "" : button.value });
  }
}
