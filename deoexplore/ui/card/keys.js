// Whose a key press is: the card's, or that of some other control on the page.
// A control keeps the focus after a choice has been made in it. From then on the keys are the card's again.

const TAKES_TEXT = "input:not([type=checkbox], [type=radio]), textarea, select, [contenteditable], [role=combobox]";
const OPEN_LIST = "[role=listbox], [role=menu], [role=dialog], [role=combobox][aria-expanded=true]";
const ENDS_A_CHOICE = "[role=option], button:not([aria-haspopup], [aria-expanded])";

class Keys {
  // `onKey` gets each key that is the card's, in lower case, and returns whether the card has a use for it.
  constructor(root, onKey) {
    this.root = root;
    this.onKey = onKey;
    this.isChoiceMade = false;
    this.listening = new AbortController();
    const options = { capture: true, signal: this.listening.signal };
    addEventListener("keydown", (event) => this.onKeyDown(event), options);
    addEventListener("pointerdown", () => (this.isChoiceMade = false), options);
    addEventListener("pointerup", (event) => this.onPointerUp(event), options);
  }

  // Take the focus, unless someone is at work in another control: their next letter would become a label.
  claim() {
    if (!this.isBusy(document.activeElement)) this.root.focus({ preventScroll: true });
  }

  isBusy(control) {
    if (control?.closest?.(OPEN_LIST)) return true;
    return Boolean(control?.closest?.(TAKES_TEXT)) && !this.isChoiceMade;
  }

  onPointerUp(event) {
    if (event.target.closest?.(ENDS_A_CHOICE)) this.isChoiceMade = true;
  }

  onKeyDown(event) {
    const target = event.composedPath()[0];
    const key = event.key?.toLowerCase();
    const isInCard = this.root.contains(target);
    if (!key || event.isComposing) return;
    if (!isInCard) this.followChoice(event, key, target);
    if (event.ctrlKey || event.metaKey || event.altKey) return;

    if (isInCard && target.matches("input, textarea")) {
      if (key === "enter" || key === "escape") {
        event.preventDefault();
        this.root.focus({ preventScroll: true });
      }
      event.stopPropagation(); // Streamlit has keys of its own, and cannot see that this is a text field.
    } else if (isInCard && key === "enter" && event.repeat) {
      event.preventDefault(); // A held Enter would click the focused button again and again.
    } else if ((isInCard || !this.isBusy(target)) && this.onKey(key, event)) {
      event.preventDefault();
      event.stopPropagation();
    }
  }

  // Enter or Escape ends the work in a control, and the focus leaves it, so that the user sees where keys will go.
  followChoice(event, key, control) {
    const isNewLine = control.matches?.("textarea") && !event.ctrlKey && !event.metaKey;
    if (key === "escape" || (key === "enter" && !isNewLine)) {
      this.isChoiceMade = true;
      if (control.matches?.(TAKES_TEXT)) setTimeout(() => this.isChoiceMade && this.claim());
    } else if (key === "tab") {
      this.isChoiceMade = false;
    }
  }

  stop() {
    this.listening.abort();
  }
}
