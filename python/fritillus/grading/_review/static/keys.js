// A key works the link, button or field that has it as its data-key.
"use strict";

const form = document.getElementById("decide");
const fields = [...document.querySelectorAll("[data-was]")];
const isChanged = (field) => field.value.trim() !== field.dataset.was;
const isEdited = () => fields.some(isChanged);
let isSending = false;

// The arrow keys scroll the source.
document.getElementById("source")?.focus({ preventScroll: true });
// What was refused is typed over.
const refused = document.querySelector(".error") && fields.find(isChanged);
if (refused) use(refused);

function use(element) {
  const folded = element.closest("details");
  if (folded && element.tagName !== "SUMMARY") folded.open = true;
  if (!element.matches("input, textarea, section")) return element.click();
  element.focus();
  if (element.matches("input")) element.select();
  if (element.name === "mend") goToLine(element, Number(folded.dataset.line));
}

function goToLine(editor, line) {
  const lines = editor.value.split("\n");
  const end = lines.slice(0, line).join("\n").length;
  editor.setSelectionRange(end, end);
  editor.scrollTop = (editor.scrollHeight * line) / lines.length - editor.clientHeight / 2;
}

const emptyMark = () => [...document.querySelectorAll(".mark")].find((mark) => !mark.value);

function enter(event) {
  const field = event.target;
  if (field.matches("textarea") && (event.ctrlKey || event.metaKey)) {
    event.preventDefault();
    document.getElementById(field.name === "mend" ? "try" : "save").click();
  } else if (field.matches(".mark") && field.value) {
    const empty = emptyMark();
    if (empty) {
      event.preventDefault();
      use(empty);
    }
  }
}

document.addEventListener("keydown", (event) => {
  if (event.isComposing) return;
  const isTyping = event.target.matches("input, textarea, select");
  // A key that is held down must not settle grades unseen.
  if (event.repeat && event.key === "Enter" && event.target.matches("input")) event.preventDefault();
  if (event.repeat) return;
  if (event.key === "Enter") return enter(event);
  if (event.key === "Escape") return event.target.blur();
  if (isTyping || isSending || event.ctrlKey || event.metaKey || event.altKey) return;
  const element = document.querySelector(`[data-key="${CSS.escape(event.key)}"]`);
  if (element) {
    event.preventDefault();
    use(element);
  }
});

document.addEventListener("submit", (event) => {
  if (isSending) return event.preventDefault();
  // Accepting can't release a grade whose rubric is unmarked.
  if (event.submitter?.value === "accept=yes" && !form.elements.points.value && emptyMark()) {
    event.preventDefault();
    return use(emptyMark());
  }
  isSending = event.target === form || !isEdited();
  const busy = event.submitter?.dataset.busy;
  if (busy) event.submitter.textContent = busy;
});

window.addEventListener("pageshow", () => (isSending = false));

window.addEventListener("beforeunload", (event) => {
  if (isEdited() && !isSending) event.preventDefault();
});

document.getElementById("take")?.addEventListener("click", (event) => {
  form.elements.points.value = event.currentTarget.value;
  use(form.elements.points);
});
