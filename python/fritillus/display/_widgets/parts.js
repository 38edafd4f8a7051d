// What both widgets use. Users' text is only ever set as text, never as markup.

function element(name, properties = {}, ...children) {
  const made = Object.assign(document.createElement(name), properties);
  made.append(...children);
  return made;
}

function button(text, onclick, label = "") {
  const made = element("button", { type: "button", onclick }, text);
  if (label) made.title = made.ariaLabel = label;
  return made;
}

// A disabled button would drop the focus, and with it the widget's keys.
function enable(control, enabled) {
  control.ariaDisabled = String(!enabled);
}

// `keys` maps the name of a key to what it does while the focus is in the widget.
function frame(kind, label, keys, ...children) {
  const root = element("div", { className: `fritillus ${kind}`, tabIndex: 0 }, ...children);
  root.role = "group";
  root.ariaLabel = label;
  // Without this, JupyterLab takes the keys for its own shortcuts.
  root.dataset.lmSuppressShortcuts = "true";
  root.onkeydown = (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || !Object.hasOwn(keys, event.key)) return;
    event.preventDefault();
    event.stopPropagation();
    keys[event.key]();
  };
  return root;
}

function showPicture(root, image, picture) {
  root.style.width = `${picture.width}px`;
  image.src = picture.source;
  image.alt = picture.alternative;
}

// Runs `update` now and at each change, and returns the function that ends that.
function follow(model, trait, update) {
  model.on(`change:${trait}`, update);
  update();
  return () => model.off(`change:${trait}`, update);
}
