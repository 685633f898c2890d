// The label card. It draws the word itself, so an answer always names the word that was on screen.
// An answer stays in the tab's storage, and is sent again, until the server confirms it by its token.

const SETTLE = 250; // Milliseconds for which a new word takes no label: nobody has read it yet.
const PATIENCE = 2000;
const REFRESH = 1500; // How often to ask again while the server seeks this word's entailment test.
const KEYS = { d: "deo", 1: "deo", n: "non-deo", 2: "non-deo", o: "other", 3: "other", s: "skip", 4: "skip", u: "undo" };
const FIELDS = { f: "frame", t: "note" };
const TITLES = { deo: "DEO", "non-deo": "non-DEO", other: "other", skip: "skipped", undo: "undo" };
const ELSEWHERE = "input, textarea, select, [contenteditable], [role=listbox], [role=menu], [role=dialog]";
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
    root.oninput = () => this.store("draft", { word: this.data.word, frame: this.frame.value, note: this.note.value });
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
    const before = this.data;
    Object.assign(this, { data, send });
    const answer = this.stored("answer");
    const confirmed = answer?.token === data.confirmed;
    const saved = confirmed && !data.problem;
    if (confirmed) this.store("answer", null);
    if (saved && this.stored("draft")?.word === answer.word) this.store("draft", null);
    if (data.queue !== before?.queue) this.root.focus({ preventScroll: true });
    if (saved || ["queue", "word", "frame"].some((name) => data[name] !== before?.[name])) this.present();
    this.draw();
    if (confirmed || data.queue !== before?.queue) {
      this.find(".problem").textContent = confirmed && data.problem ? `Not saved. ${data.problem}` : "";
      this.deliver();
    }
    clearTimeout(this.refreshing);
    if (data.searching) this.refreshing = setTimeout(() => this.stored("answer") || send("refresh", Date.now()), REFRESH);
  }

  present() {
    const { word, lines } = this.data;
    const draft = this.stored("draft");
    ({ frame: this.frame.value, note: this.note.value } = draft?.word === word ? draft : this.data);
    this.find(".lines").innerHTML = lines; // The server has escaped the corpus's text.
    this.shownAt = performance.now();
    delete this.root.dataset.ready;
    clearTimeout(this.settling);
    this.settling = setTimeout(() => this.showReadiness(), SETTLE + 5);
  }

  draw() {
    const { word, about, progress, status, recent, sides, questions, origin, fixed_frame } = this.data;
    this.root.classList.toggle("finished", word === null);
    this.find(".word").textContent = word ?? "All done";
    this.find(".about").textContent = about;
    this.find(".bar").ariaValueNow = Math.round(100 * progress);
    this.find(".bar div").style.width = `${100 * progress}%`;
    this.find(".status").textContent = status;
    this.find("button[data-action=undo]").disabled = !recent.length;
    this.frame.readOnly = fixed_frame;
    const step = ({ word, frame, action }) =>
      element("li", [element("b", [frame ? `${word} + ${frame}` : word]), ` ${TITLES[action]}`], action);
    const side = ({ annotator, label, note }) =>
      element("li", [`${annotator}: `, element("b", [TITLES[label]]), note && ` — ${note}`], label);
    const question = ([premise, conclusion, meaning]) =>
      element("p", ["Does ", element("q", [premise]), " entail ", element("q", [conclusion]), `? ${meaning}`]);
    this.find(".recent").replaceChildren(...recent.map(step));
    this.find(".sides").replaceChildren(...sides.map(side));
    const source = element("small", [origin || "Fill the gaps to suit the word."]);
    this.find(".test").replaceChildren(...questions.map(question), source);
  }

  isReady(time) {
    return !this.stored("answer") && time - this.shownAt >= SETTLE;
  }

  showReadiness() {
    const action = this.stored("answer")?.action;
    this.root.toggleAttribute("data-ready", this.isReady(performance.now()));
    for (const button of this.root.querySelectorAll("button")) {
      button.classList.toggle("pressed", button.dataset.action === action);
    }
    this.frame.disabled = this.note.disabled = Boolean(action);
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
    const { queue, word, recent } = this.data;
    const subject =
      action === "undo"
        ? recent.length && { word: recent[0].word, of: recent[0].token }
        : word !== null && { word, frame: this.frame.value, note: this.note.value };
    if (!subject || !this.isReady(time)) return;
    this.store("answer", { queue, action, token: crypto.getRandomValues(new Uint32Array(4)).join("-"), ...subject });
    this.find(".problem").textContent = "";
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
