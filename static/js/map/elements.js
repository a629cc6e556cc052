// Building elements. Children that are strings stay text, whoever wrote them.

function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== false && value != null) element.setAttribute(name, value === true ? "" : value);
  }
  element.append(...children.filter(Boolean));
  return element;
}

export const html = (tag, attributes = {}, ...children) =>
  filled(document.createElement(tag), attributes, children);

export const svg = (tag, attributes = {}, ...children) =>
  filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/** The names whose values are true, for a `class` attribute. */
export const classes = (names) =>
  Object.keys(names)
    .filter((name) => names[name])
    .join(" ");

export const isMotionWelcome = () => !matchMedia("(prefers-reduced-motion: reduce)").matches;

/** The class that gives a token or an avatar its colour and shape. */
export const lookOfSide = ({ side, colour }) =>
  ({ foes: "foe", neutral: "neutral" })[side] ?? `colour-${colour}`;
