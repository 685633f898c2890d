// Answers stay in the tab's storage, and are sent again, until the server has confirmed each by its token.
// They always go together and in order, so an undo cannot overtake the label that it takes back.

const PATIENCE = 2000; // Milliseconds without a receipt, after which the answers are sent again.

function stored(name) {
  return JSON.parse(sessionStorage.getItem(`card ${name}`));
}

function store(name, value) {
  if (value === null) sessionStorage.removeItem(`card ${name}`);
  else sessionStorage.setItem(`card ${name}`, JSON.stringify(value));
}

class Outbox {
  constructor(send, onDelay) {
    this.send = send;
    this.onDelay = onDelay;
    this.timer = null;
    this.isLate = false;
  }

  get answers() {
    return stored("outbox") ?? [];
  }

  add(answer) {
    const token = crypto.getRandomValues(new Uint32Array(4)).join("-");
    store("outbox", [...this.answers, { ...answer, token }]);
    this.deliver();
  }

  // Remove the answers that have a receipt, and return them, each with its problem or "".
  confirm(receipts) {
    const confirmed = this.answers.filter(({ token }) => token in receipts);
    if (confirmed.length) {
      store("outbox", this.answers.filter(({ token }) => !(token in receipts)));
      this.isLate = false;
      this.stop();
    }
    if (this.timer === null) this.deliver();
    return confirmed.map((answer) => ({ ...answer, problem: receipts[answer.token] }));
  }

  deliver() {
    if (!this.answers.length) return;
    this.send(this.answers);
    this.timer ??= setTimeout(() => {
      this.timer = null;
      this.isLate = true;
      this.onDelay();
      this.deliver();
    }, PATIENCE);
  }

  stop() {
    clearTimeout(this.timer);
    this.timer = null;
  }
}
