// Whose a key press is: the card's, or that of some other control on the page.
// A control keeps the focus after a choice has been made in it. From then on the keys are the card's again.

const TAKES_TEXT = "input:not([type=checkbox], [type=radio]), textarea, select, [contenteditable], [role=combobox]";
const OPEN_LIST = "[role=listbox], [role=menu], [role=dialog], [role=combobox][aria-expanded=true]";
const ENDS_A_CHOICE = "[role=option], button:not([aria-haspopup], [aria-expanded])";

// This is followed outside any card, because a choice often replaces the card by another.
let isChoiceMade = false;

function noteChoice() {
  isChoiceMade = true;
  setTimeout(() => dispatchEvent(new Event("choicemade"))); // The control must first act on the event itself.
}

function followKey({ key, target, ctrlKey, metaKey, isComposing }) {
  const isNewLine = target.matches?.("textarea") && !ctrlKey && !metaKey;
  if (key === "Tab") isChoiceMade = false;
  else if (isComposing || !target.matches?.(TAKES_TEXT)) return;
  else if (key === "Escape" || (key === "Enter" && !isNewLine)) noteChoice();
}

addEventListener("keydown", followKey, true);
addEventListener("pointerdown", () => (isChoiceMade = false), true);
addEventListener("pointerup", ({ target }) => target.closest?.(ENDS_A_CHOICE) && noteChoice(), true);

function isInUse(control) {
  if (control?.closest?.(OPEN_LIST)) return true;
  return Boolean(control?.closest?.(TAKES_TEXT)) && !isChoiceMade;
}

class Keys {
  // `onKey` gets each key that is the card's, in lower case, and returns whether the card has a use for it.
  constructor(root, onKey) {
    this.root = root;
    this.onKey = onKey;
    this.listening = new AbortController();
    const options = { capture: true, signal: this.listening.signal };
    addEventListener("keydown", (event) => this.onKeyDown(event), options);
    addEventListener("choicemade", () => document.activeElement.matches(TAKES_TEXT) && this.claim(), options);
  }

  // Take the focus, unless someone is at work in another control: their next letter would become a label.
  claim() {
    if (!isInUse(document.activeElement)) this.root.focus({ preventScroll: true });
  }

  onKeyDown(event) {
    const target = event.composedPath()[0];
    const key = event.key?.toLowerCase();
    const isInCard = this.root.contains(target);
    if (!key || event.isComposing || event.ctrlKey || event.metaKey || event.altKey) return;

    if (isInCard && target.matches("input, textarea")) {
      if (key === "enter" || key === "escape") {
        event.preventDefault();
        this.root.focus({ preventScroll: true });
      }
      event.stopPropagation(); // Streamlit has keys of its own, and cannot see that this is a text field.
    } else if (isInCard && key === "enter" && event.repeat) {
      event.preventDefault(); // A held Enter would click the focused button again and again.
    } else if ((isInCard || !isInUse(target)) && this.onKey(key, event)) {
      event.preventDefault();
      event.stopPropagation();
    }
  }

  stop() {
    this.listening.abort();
  }
}
