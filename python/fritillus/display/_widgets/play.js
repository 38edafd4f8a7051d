function spotButton(spot, report) {
  const made = button("", () => report("click", { square: spot.square }), spot.label);
  made.className = `fritillus-spot fritillus-${spot.role} fritillus-${spot.row}`;
  made.dataset.key = `square-${spot.square}`;
  if (spot.role !== "target") made.ariaPressed = String(spot.role === "selected");
  for (const [side, share] of Object.entries(spot.place)) made.style[side] = `${100 * share}%`;
  if (spot.dice) made.append(element("span", {}, spot.dice));
  return made;
}

function hintButton(hint, rank, report) {
  const made = button("", () => report("try_hint", { rank }));
  made.dataset.key = `hint-${rank}`;
  made.append(element("strong", {}, hint.chance), " ", hint.move);
  return made;
}

function render({ model, el }) {
  const report = (action, details = {}) => model.send({ action, ...details });
  const image = element("img", { draggable: false });
  const spots = element("div");
  const news = element("div", { className: "fritillus-news" });
  const prompt = element("div");
  const takeBack = button("Take back", () => report("take_back"));
  const hint = button("Hint", () => report("toggle_hints"));
  const goOn = button("", () => report("go_on"));
  goOn.className = "fritillus-main";
  const actions = element("div", { className: "fritillus-actions" }, takeBack, hint, goOn);
  const hints = element("div");
  const hintsTitle = element("div", {}, "Best moves and your chance to win. Click one to try it.");
  const hintsPanel = element("div", { className: "fritillus-hints" }, hintsTitle, hints);
  const status = element("div", { className: "fritillus-status", role: "status" }, news, prompt);
  const root = frame(
    "fritillus-play",
    "A game of Duodecim Scripta",
    { Escape: () => report("put_down"), Backspace: () => report("take_back") },
    element("div", { className: "fritillus-board" }, image, spots),
    element("div", { className: "fritillus-bar" }, status, actions),
    hintsPanel,
  );
  el.append(root);

  return follow(model, "_view", () => {
    const view = model.get("_view");
    const focused = root.querySelector("[data-key]:focus")?.dataset.key;
    showPicture(root, image, view.picture);
    spots.replaceChildren(...view.spots.map((spot) => spotButton(spot, report)));
    hints.replaceChildren(...view.hints.map((each, rank) => hintButton(each, rank, report)));
    hintsPanel.hidden = view.hints.length === 0;
    hint.ariaExpanded = String(!hintsPanel.hidden);
    news.textContent = view.news;
    prompt.textContent = view.prompt;
    goOn.textContent = view.go_on;
    enable(goOn, view.may_go_on);
    enable(takeBack, view.may_take_back);
    enable(hint, view.may_hint);
    // The button that had the focus was just replaced.
    if (focused) {
      const heir = root.querySelector(`[data-key="${focused}"]`) ?? spots.firstChild ?? goOn;
      heir.focus({ preventScroll: true });
    }
  });
}

export default { render };
