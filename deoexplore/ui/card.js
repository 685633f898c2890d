// The label card. It draws the word itself, so an answer always names the word that was on screen.
// An answer stays in the tab's storage, and is sent again, until the server confirms it by its token.
// Meanwhile the next word is shown, and a label for it waits its turn.

const SETTLE = 250; // Milliseconds for which a new word takes no label: nobody has read it yet.
const PATIENCE = 2000;
const REFRESH = 1500; // How often to ask again while the server seeks this word's entailment test.
const KEYS = {
  d: "deo", n: "non-deo", o: "other", s: "skip", u: "undo",
  1: "deo", 2: "non-deo", 3: "other", 4: "skip",
};
const FIELDS = { f: "frame", t: "note" };
const TITLES = { deo: "DEO", "non-deo": "non-DEO", other: "other", skip: "skipped", undo: "undo" };
const ELSEWHERE = "input, textarea, select, [contenteditable], [role=listbox], [role=menu], [role=dialog]";
const FINISHED = {
  word: null, about: "Nothing is left in this queue.",
  frame: "", note: "", lines: "", sides: [], questions: [],
};
const cards = new WeakMap();

function element(tag, children, action) {
  const made = document.createElement(tag);
  made.append(...children);
  if (action) made.dataset.action = action;
  return made;
}

class Card {
  constructor(root) {
    this.root = root;
    this.frame = this.find("[name=frame]");
    this.note = this.find("[name=note]");
    this.listening = new AbortController();
    addEventListener("keydown", (event) => this.onKey(event), { capture: true, signal: this.listening.signal });
    root.oninput = () => this.store("draft", { word: this.turn.word, frame: this.frame.value, note: this.note.value });
    for (const button of root.querySelectorAll("button")) {
      button.onclick = (event) => {
        if (event.detail) root.focus({ preventScroll: true });
        if (event.detail < 2) this.act(button.dataset.action, event.timeStamp);
      };
    }
  }

  find(selector) {
    return this.root.querySelector(selector);
  }

  stored(name) {
    return JSON.parse(sessionStorage.getItem(`${name} ${this.data.queue}`));
  }

  store(name, value) {
    sessionStorage.setItem(`${name} ${this.data.queue}`, JSON.stringify(value));
  }

  update(data, send) {
    const isNewQueue = data.queue !== this.data?.queue;
    Object.assign(this, { data, send });
    const answer = this.stored("answer");
    const confirmed = answer?.token === data.confirmed;
    if (confirmed) this.store("answer", null);
    if (confirmed && data.problem && answer.action !== "undo") this.store("draft", answer);
    if (isNewQueue) this.root.focus({ preventScroll: true });
    this.drawTurn(isNewQueue || (confirmed && answer.word === data.turns[0]?.word));
    this.drawTrail();
    if (confirmed || isNewQueue) {
      this.find(".problem").textContent = confirmed && data.problem ? `Not saved. ${data.problem}` : "";
      const { early } = this;
      this.early = null;
      this.deliver();
      if (confirmed && !data.problem && early && early.word === this.turn.word) this.act(early.action, early.time);
    }
    clearTimeout(this.refreshing);
    const refresh = () => this.stored("answer") || send("refresh", Date.now());
    if (this.turn.searching) this.refreshing = setTimeout(refresh, REFRESH);
  }

  drawTurn(afresh) {
    const [answer, before, [current = FINISHED, next]] = [this.stored("answer"), this.turn, this.data.turns];
    const isAnswered = answer?.word === current.word && answer.action !== "undo";
    const { word, frame, about, lines, sides, questions, opening, origin } = (this.turn =
      (isAnswered && next) || current);
    if (afresh || word !== before.word || frame !== before.frame) {
      const draft = this.stored("draft");
      ({ frame: this.frame.value, note: this.note.value } = draft?.word === word ? draft : this.turn);
      this.find(".lines").innerHTML = lines; // The server has escaped the corpus's text.
      this.shownAt = performance.now();
      delete this.root.dataset.ready;
      clearTimeout(this.settling);
      this.settling = setTimeout(() => this.showReadiness(), SETTLE + 5);
    }
    const side = ({ annotator, label, note }) =>
      element("li", [`${annotator}: `, element("b", [TITLES[label]]), note && ` — ${note}`], label);
    const question = ([premise, conclusion, meaning]) =>
      element("p", [`${opening} `, element("q", [premise]), " entail ", element("q", [conclusion]), `? ${meaning}`]);
    const source = element("small", [origin]);
    this.root.classList.toggle("finished", word === null);
    this.find(".word").textContent = word ?? "All done";
    this.find(".about").textContent = about;
    this.find(".sides").replaceChildren(...sides.map(side));
    this.find(".test").replaceChildren(...questions.map(question), source);
  }

  drawTrail() {
    const { progress, status, recent, fixed_frame } = this.data;
    const step = ({ word, frame, action }) =>
      element("li", [element("b", [frame ? `${word} + ${frame}` : word]), ` ${TITLES[action]}`], action);
    this.find(".bar").ariaValueNow = Math.round(100 * progress);
    this.find(".bar div").style.width = `${100 * progress}%`;
    this.find(".status").textContent = status;
    this.find(".recent").replaceChildren(...recent.map(step));
    this.find("button[data-action=undo]").disabled = !recent.length;
    this.frame.readOnly = fixed_frame;
  }

  isSettled(time) {
    return time - this.shownAt >= SETTLE;
  }

  showReadiness() {
    const answer = this.stored("answer");
    const action = this.early?.action ?? (this.isSettled(performance.now()) ? null : answer?.action);
    this.root.toggleAttribute("data-ready", !answer && this.isSettled(performance.now()));
    for (const button of this.root.querySelectorAll("button")) {
      button.classList.toggle("pressed", button.dataset.action === action);
    }
  }

  onKey(event) {
    const target = event.composedPath()[0];
    const key = event.key?.toLowerCase();
    if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
    if (target === this.frame || target === this.note) {
      if (key === "enter" || key === "escape") this.root.focus({ preventScroll: true });
      event.stopPropagation(); // Streamlit has keys of its own, and cannot see that this is a text field.
    } else if (event.repeat && this.root.contains(target) && key === "enter") {
      event.preventDefault();
    } else if (!target.closest?.(ELSEWHERE) && (KEYS[key] || FIELDS[key])) {
      event.preventDefault();
      if (event.repeat) return;
      if (FIELDS[key]) this[FIELDS[key]].focus();
      else this.act(KEYS[key], event.timeStamp);
    }
  }

  act(action, time) {
    const [{ queue, recent }, { word }] = [this.data, this.turn];
    const subject =
      action === "undo"
        ? recent.length && { word: recent[0].word, of: recent[0].token }
        : word !== null && { word, frame: this.frame.value, note: this.note.value };
    if (!subject || !this.isSettled(time)) return;
    if (this.stored("answer")) {
      if (action !== "undo" && word !== this.stored("answer").word) this.early ??= { action, word, time };
      return this.showReadiness();
    }
    this.store("answer", { queue, action, token: crypto.getRandomValues(new Uint32Array(4)).join("-"), ...subject });
    if (action !== "undo") this.store("draft", null);
    this.find(".problem").textContent = "";
    this.drawTurn();
    this.deliver();
  }

  deliver() {
    const answer = this.stored("answer");
    clearTimeout(this.waiting);
    this.showReadiness();
    if (!answer) return;
    this.send("answer", answer);
    this.waiting = setTimeout(() => {
      this.find(".problem").textContent =
        `Not saved: “${answer.word}”, ${TITLES[answer.action]}. The app is not answering. ` +
        "Keep this tab open, and it will be saved as soon as the app is back.";
      this.deliver();
    }, PATIENCE);
  }

  close() {
    this.listening.abort();
    clearTimeout(this.waiting);
    clearTimeout(this.refreshing);
    cards.delete(this.root);
  }
}

export default function ({ parentElement, data, setTriggerValue }) {
  const root = parentElement.querySelector(".card");
  if (!cards.has(root)) cards.set(root, new Card(root));
  const card = cards.get(root);
  card.update(data, setTriggerValue);
  return () => card.close();
}
