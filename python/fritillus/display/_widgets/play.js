function spotButton(spot, report) {
  const made = button("", () => report("click", { square: spot.square }), spot.label);
  made.className = `fritillus-spot fritillus-${spot.role} fritillus-${spot.row}`;
  made.dataset.key = `square-${spot.square}`;
  if (spot.role !== "target") made.ariaPressed = String(spot.role === "selected");
  for (const [side, share] of Object.entries(spot.place)) made.style[side] = `${100 * share}%`;
  if (spot.effect) made.classList.add(`fritillus-${spot.effect}`);
  const lines = [spot.effect, spot.dice].filter(Boolean).map((line) => element("div", {}, line));
  if (spot.dice) made.append(element("span", {}, ...lines));
  return made;
}

function wayButton({ square, way, label }, report) {
  const made = button(label, () => report("click", { square, way }));
  made.dataset.key = `way-${square}-${way}`;
  return made;
}

function hintButton(hint, rank, report) {
  const made = button("", () => report("try_hint", { rank }));
  made.dataset.key = `hint-${rank}`;
  made.append(element("strong", {}, hint.chance), " ", hint.move);
  return made;
}

function reviewPanel(model, toggle) {
  const root = element("div", { className: "fritillus-review" });
  let steps;
  const stop = follow(model, "_review", () => {
    steps?.end();
    steps = model.get("_review") ? stepper(model, "_turn") : undefined;
    root.replaceChildren(...(steps ? [steps.root] : []));
    toggle.ariaExpanded = String(Boolean(steps));
    if (document.activeElement === toggle) {
      steps?.root.scrollIntoView({ block: "start", behavior: "smooth" });
    }
  });
  return { root, end: () => [stop, steps?.end].forEach((end) => end?.()) };
}

function board(model) {
  const kernel = watchKernel(model);
  const report = (action, details = {}) => {
    kernel.asked();
    model.send({ action, seen: model.get("_view").scene, ...details });
  };
  const image = element("img", { draggable: false });
  const spots = element("div");
  const news = element("div", { className: "fritillus-news" });
  const prompt = element("div");
  const takeBack = button("Take back", () => report("take_back"));
  const hint = button("Hint", () => report("toggle_hints"));
  const goOn = button("", () => report("go_on"));
  goOn.className = "fritillus-main";
  const review = button("Review", () => report("toggle_review"));
  review.className = "fritillus-main";
  const reviewed = reviewPanel(model, review);
  const actions = element("div", { className: "fritillus-actions" }, takeBack, hint, goOn, review);
  const ways = element("div", { className: "fritillus-bar" });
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
    kernel.notice,
    ways,
    hintsPanel,
    reviewed.root,
  );

  const stop = follow(model, "_view", () => {
    const view = model.get("_view");
    const focused = root.querySelector("[data-key]:focus")?.dataset.key;
    const wasEnding = document.activeElement === goOn;
    showPicture(root, image, view.picture);
    spots.replaceChildren(...view.spots.map((spot) => spotButton(spot, report)));
    const others = view.other_ways.map((each) => wayButton(each, report));
    ways.replaceChildren("Or spend other dice:", ...others);
    ways.style.display = others.length ? "" : "none";
    hints.replaceChildren(...view.hints.map((each, rank) => hintButton(each, rank, report)));
    hintsPanel.hidden = view.hints.length === 0;
    hint.ariaExpanded = String(!hintsPanel.hidden);
    news.textContent = view.news;
    prompt.textContent = view.prompt;
    goOn.textContent = view.go_on;
    review.hidden = !view.may_review;
    for (const each of [takeBack, hint, goOn]) each.hidden = view.may_review;
    if (wasEnding && view.may_review) review.focus({ preventScroll: true });
    enable(goOn, view.may_go_on);
    enable(takeBack, view.may_take_back);
    enable(hint, view.may_hint);
    // The button that had the focus was just replaced.
    if (focused) {
      const heir = root.querySelector(`[data-key="${focused}"]`) ?? spots.firstChild ?? goOn;
      heir.focus({ preventScroll: true });
    }
  });
  const endings = [stop, follow(model, "_answers", kernel.answered), kernel.end, reviewed.end];
  return { root, end: () => endings.forEach((end) => end()) };
}

export default widget(board);
