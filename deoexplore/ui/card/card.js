// The card. It draws each item itself, so an answer always names the item that was on screen.
// It never waits for the server: it shows the queue as it will be once the answers in the outbox are saved.
//
// A view brings its HTML and a class `View`, with `constructor(card)` and `draw(turn)`. In that HTML:
// - a button with `data-action` gives that answer, which `data-said` puts into words;
// - a control with a `name` is a field, whose value goes with the answer;
// - `aria-keyshortcuts` has the keys that press a button, go to a text field, or take a list to its next option.
// `draw` gets null when the queue is finished. A turn's `content` is missing until the server has sent it.

const SETTLE = 250; // Milliseconds for which a new item takes no label: nobody has read it yet.
const UNDO = "undo";
const SKIP = "skip";
const cards = new WeakMap();

function element(tag, children = [], properties = {}) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children.filter(Boolean));
  return made;
}

// The turns and the steps that can be undone, as they will be once these answers are saved.
function foresee({ turns, recent }, answers) {
  for (const answer of answers) {
    const { item, title, fields } = answer;
    const otherTurns = turns.filter((turn) => turn.item !== item);
    const otherSteps = recent.filter((step) => step.token !== answer.token && step.token !== answer.of);
    if (answer.action === UNDO) {
      turns = [{ ...turns.find((turn) => turn.item === item), item, title, fields }, ...otherTurns];
      recent = otherSteps;
    } else {
      turns = answer.stays ? turns : otherTurns;
      recent = [answer, ...otherSteps];
    }
  }
  return { turns, recent };
}

class Card {
  constructor(root) {
    this.root = root;
    this.turn = null;
    this.refusal = "";
    this.contents = new Map(); // What has been shown, so that an undo can show it again at once.
    this.outbox = new Outbox((answers) => this.send("answers", answers), () => this.drawProblem());
    this.keys = new Keys(root, (key, event) => this.onKey(key, event));
    this.view = new View(this);
    root.oninput = () => this.keepDraft();
    root.onclick = (event) => this.onClick(event);
  }

  find(selector) {
    return this.root.querySelector(selector);
  }

  get fields() {
    const controls = [...this.root.querySelectorAll("[name]")];
    return Object.fromEntries(controls.map((control) => [control.name, control.value]));
  }

  // Change some fields, as if they had been typed.
  fill(fields) {
    this.showFields({ ...this.fields, ...fields });
    this.keepDraft();
  }

  showFields(fields) {
    for (const control of this.root.querySelectorAll("[name]")) {
      const value = fields[control.name] ?? "";
      const isUnlisted = control.options && ![...control.options].some((option) => option.value === value);
      if (isUnlisted) control.add(new Option(value)); // It came from a sheet, and must not be lost here.
      control.value = value;
    }
  }

  draftName(item) {
    return `draft ${this.data.queue} ${item}`;
  }

  keepDraft() {
    if (!this.turn || this.isWaiting) return;
    store(this.draftName(this.turn.item), this.fields);
    this.view.draw(this.turn);
  }

  // The answers to this queue that the server has yet to confirm.
  get unsaved() {
    return this.outbox.answers.filter((answer) => answer.queue === this.data.queue);
  }

  update(data, send) {
    const isNewQueue = data.queue !== this.data?.queue;
    this.data = data;
    this.send = send;
    if (isNewQueue) this.contents.clear();
    for (const { item, content } of data.turns) this.contents.set(item, content);
    for (const answer of this.outbox.confirm(data.receipts)) {
      if (answer.problem) this.onRefusal(answer);
    }
    this.draw(isNewQueue);
    if (isNewQueue) this.keys.claim();
  }

  onRefusal(answer) {
    this.refusal = `Not saved: ${this.describe(answer)}. ${answer.problem}`;
    if (answer.action !== UNDO && !answer.stays) store(this.draftName(answer.item), answer.fields);
  }

  // Fields are set only when an item comes on screen, so nothing that the server sends can wipe what is being typed.
  draw(afresh = false) {
    const [next] = foresee(this.data, this.unsaved).turns;
    const wasWaiting = this.isWaiting;
    this.isWaiting = !next && this.unsaved.length > 0; // What follows is not known yet, so the last item stays.
    if (!this.isWaiting) {
      const isNew = afresh || wasWaiting || next?.item !== this.turn?.item;
      this.turn = next ? { ...next, content: this.contents.get(next.item) } : null;
      if (isNew) this.begin();
      this.view.draw(this.turn);
    }
    this.root.classList.toggle("finished", !this.turn);
    this.root.classList.toggle("waiting", this.isWaiting);
    this.drawTrail();
    this.drawProblem();
    this.drawReadiness();
  }

  begin() {
    this.showFields(this.turn ? (stored(this.draftName(this.turn.item)) ?? this.turn.fields) : {});
    this.shownAt = performance.now();
    clearTimeout(this.settling);
    this.settling = setTimeout(() => this.drawReadiness(), SETTLE + 5);
    if (this.root.getBoundingClientRect().top < 0) this.root.scrollIntoView();
  }

  said(action) {
    return this.find(`button[data-action="${action}"]`)?.dataset.said ?? action;
  }

  describe({ title, action }) {
    return `“${title}”, ${this.said(action)}`;
  }

  drawTrail() {
    const { progress, status, recent } = this.data;
    const step = ({ caption, action }) => {
      const made = element("li", [element("b", [caption]), ` ${this.said(action)}`]);
      made.dataset.action = action;
      return made;
    };
    this.find(".bar").ariaValueNow = Math.round(100 * progress);
    this.find(".bar div").style.width = `${100 * progress}%`;
    this.find(".status").textContent = status;
    this.find(".recent").replaceChildren(...recent.map(step));
    this.find("button[data-action=undo]").disabled = !foresee(this.data, this.unsaved).recent.length;
  }

  drawProblem() {
    const late = this.outbox.answers.map((answer) => this.describe(answer)).join("; ");
    this.find(".problem").textContent = this.outbox.isLate
      ? `Not saved: ${late}. The app is not answering. Keep this tab open, and it is saved as soon as the app is back.`
      : this.refusal;
  }

  isSettled(time) {
    return time - this.shownAt >= SETTLE;
  }

  drawReadiness() {
    this.root.toggleAttribute("data-ready", !this.outbox.answers.length && this.isSettled(performance.now()));
  }

  onKey(key, event) {
    const hasKey = (control) => control.ariaKeyShortcuts.toLowerCase().split(" ").includes(key);
    const control = [...this.root.querySelectorAll("[aria-keyshortcuts]")].find(hasKey);
    if (!control) return false;
    if (event.repeat) return true;
    this.root.focus({ preventScroll: true });
    if (control.dataset.action) {
      this.act(control.dataset.action, event.timeStamp);
    } else if (control.matches("select")) {
      control.selectedIndex = (control.selectedIndex + 1) % control.length;
      this.keepDraft();
    } else if (control.matches("input, textarea")) {
      control.closest("[hidden]")?.removeAttribute("hidden");
      control.focus();
    } else {
      control.click();
    }
    return true;
  }

  onClick(event) {
    const button = event.target.closest("button");
    if (button && event.detail) this.root.focus({ preventScroll: true });
    if (button?.dataset.action && event.detail < 2) this.act(button.dataset.action, event.timeStamp);
  }

  // An undo is taken at any time. A label needs an item that has been on screen long enough to be seen.
  act(action, time) {
    if (action === UNDO) {
      const [last] = foresee(this.data, this.unsaved).recent;
      if (!last) return;
      store(this.draftName(last.item), last.fields);
      this.post({ action, item: last.item, title: last.title, fields: last.fields, of: last.token });
    } else if (this.turn && !this.isWaiting && this.isSettled(time)) {
      store(this.draftName(this.turn.item), action === SKIP ? this.fields : null);
      this.post({ action, item: this.turn.item, title: this.turn.title, fields: this.fields });
    }
  }

  // Send an answer. One that `stays` leaves its item on screen.
  post(answer) {
    this.refusal = "";
    this.outbox.add({ ...answer, queue: this.data.queue });
    this.draw(!answer.stays);
  }

  close() {
    this.keys.stop();
    this.outbox.stop();
    clearTimeout(this.settling);
    cards.delete(this.root);
  }
}

export default function ({ parentElement, data, setTriggerValue }) {
  const root = parentElement.querySelector(".card");
  if (!cards.has(root)) cards.set(root, new Card(root));
  const card = cards.get(root);
  card.update(data, setTriggerValue);
  // Streamlit also calls this when one update overtakes another. The card is then still on screen, and must live on.
  return () => root.isConnected || card.close();
}
