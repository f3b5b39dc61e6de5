// Finds what is covered, cut off or too small on the page as it stands. These functions run in the
// page, which sweep.js hands them all to, so they use nothing but each other.

/**
 * @typedef {{left: number, top: number, right: number, bottom: number}} Box
 *
 * @typedef {object} Part a line of text, a control, or anything else that is painted
 * @property {Element} element
 * @property {Box} box
 * @property {Clip[]} clips those around it, the innermost first
 * @property {boolean} isSticky
 * @property {Text} [text]
 *
 * @typedef {{element: Element, box: Box, scrollsDown: boolean, scrollsAcross: boolean}} Clip
 */

/**
 * @param {string[]} needed selectors of what must be in sight
 * @param {boolean} isTouched whether buttons must suit a finger
 */
export function faults(needed, isTouched) {
  const parts = partsOf(scope(), [], false);
  const missing = needed.filter(
    (selector) => ![...document.querySelectorAll(selector)].some(isShown),
  );
  const found = [
    ...missing.map((selector) => `${selector} is hidden`),
    ...parts.flatMap((part) =>
      faultsOf(part, isTouched).map((fault) => `${nameOf(part)} ${fault}`),
    ),
    ...overlaps(parts),
    ...parts.filter(cannotBeHit).map((part) => `${nameOf(part)} cannot be hit`),
  ];
  return [...new Set(found)];
}

export function scope() {
  return (
    document.querySelector("dialog[open]") ??
    document.querySelector("#frame:not([hidden])") ??
    document.getElementById("app")
  );
}

export function isShown(element) {
  if (getComputedStyle(element).display === "contents") return [...element.children].some(isShown);
  return element.checkVisibility({ opacityProperty: true, visibilityProperty: true });
}

export function isControl(element) {
  return element.matches("button, input, select, textarea, summary");
}

export function nameOf({ element, text }) {
  const { id, dataset, classList, localName } = element;
  const own = dataset.command ?? dataset.action ?? dataset.open ?? classList[0] ?? localName;
  const name = id ? `#${id}` : `#${element.closest("[id]").id} ${own}`;
  return text ? `“${text.data.trim().slice(0, 24)}” in ${name}` : name;
}

/** @returns {Part[]} */
export function partsOf(element, outerClips, isInSticky) {
  const style = getComputedStyle(element);
  const isForListeners = style.clipPath === "inset(50%)";
  if (style.display === "none" || style.opacity === "0" || isForListeners) return [];
  // Pieces and their effects go where they please.
  if (element.matches(".matrix, .strip, .effects, .fuse, .danger, .marks")) return [];

  const parts = [];
  const box = boxOf(element);
  const isVisible = style.visibility === "visible";
  const isSticky = isInSticky || style.position === "sticky";
  let clips = style.position === "fixed" ? [] : outerClips;
  const isPainted =
    style.backgroundColor !== "rgba(0, 0, 0, 0)" || style.backgroundImage !== "none";
  const isPicture = element.matches(".well, img, svg:not(button *)");
  if (isVisible && box.right > box.left && (isPainted || isPicture || isControl(element))) {
    parts.push({ element, box, clips, isSticky });
  }
  if (element.matches("svg, select, textarea, .preview")) return parts;

  if (style.overflowY !== "visible" || /strict|paint/.test(style.contain)) {
    const scrollsDown = style.overflowY === "auto";
    // A name of any length may be shortened, and the tools of Practice are one long row.
    const scrollsAcross =
      style.textOverflow === "ellipsis" || element.matches("bdi, #practice, #practice > *");
    clips = [{ element, box, scrollsDown, scrollsAcross }, ...clips];
  }
  const isFolded = element.matches("details:not([open])");
  for (const child of isFolded ? [element.firstElementChild] : element.childNodes) {
    if (child.nodeType === Node.ELEMENT_NODE) {
      parts.push(...partsOf(child, clips, isSticky));
    } else if (child.nodeType === Node.TEXT_NODE && isVisible && child.data.trim()) {
      for (const box of linesOf(child, style))
        parts.push({ element, box, clips, isSticky, text: child });
    }
  }
  return parts;
}

/** A well has rows above its own box, and what touches a panel seems to lie under it. */
export function boxOf(element) {
  const { left, top, right, bottom } = element.getBoundingClientRect();
  if (element.matches(".panel")) return { left: left - 2, top, right: right + 2, bottom };
  if (!element.matches(".well")) return { left, top, right, bottom };
  const headroom = -Number.parseFloat(getComputedStyle(element, "::before").top) || 0;
  return { left, top: top - headroom, right, bottom };
}

export function rectsOf(text, from = 0, to = text.length) {
  const range = new Range();
  range.setStart(text, from);
  range.setEnd(text, to);
  return [...range.getClientRects()].filter(({ width, height }) => width > 0 && height > 0);
}

/** Without the room that a font leaves above and below its letters. */
export function linesOf(text, style) {
  const spare = Number.parseFloat(style.fontSize) / 6;
  const [across, down] = style.writingMode === "horizontal-tb" ? [0, spare] : [spare, 0];
  return rectsOf(text).map(({ left, top, right, bottom }) => ({
    left: left + across,
    top: top + down,
    right: right - across,
    bottom: bottom - down,
  }));
}

export function faultsOf(part, isTouched) {
  const { element, text } = part;
  const checks = {
    "is cut off": isCutOff(part),
    "is too small": text ? isSmallPrint(element) : isTooSmall(part, isTouched),
    "spills out of its box": text ? spills(part) : element.matches("select") && isCrammed(element),
    "is broken inside a word": text && isBroken(text),
  };
  return Object.keys(checks).filter((fault) => checks[fault]);
}

export function fitsAcross(box, room) {
  return box.left >= room.left - 1 && box.right <= room.right + 1;
}

export function fitsDown(box, room) {
  return box.top >= room.top - 1 && box.bottom <= room.bottom + 1;
}

/** What scrolling would bring into view is not, unless it is the button to go on with. */
export function isCutOff({ element, box, clips }) {
  const mustShow = element.matches("#app .primary");
  let { left, top, right, bottom } = box;
  for (const clip of clips) {
    const isReached = top >= clip.box.top - clip.element.scrollTop - 1;
    if (clip.scrollsAcross) ({ left, right } = clip.box);
    if (clip.scrollsDown && isReached && !mustShow) ({ top, bottom } = clip.box);
    if (!fitsAcross({ left, right }, clip.box) || !fitsDown({ top, bottom }, clip.box)) return true;
  }
  const window = { left: 0, top: 0, right: innerWidth, bottom: innerHeight };
  return !fitsAcross({ left, right }, window) || !fitsDown({ top, bottom }, window);
}

export function isSmallPrint(element) {
  return Number.parseFloat(getComputedStyle(element).fontSize) < 12;
}

export function isTooSmall({ element, box }, isTouched) {
  const [width, height] = [box.right - box.left, box.bottom - box.top];
  if (element.matches("#well, #rival-well")) return width < 30;
  if (!isControl(element)) return false;
  let least = element.matches("input") ? 16 : 24;
  if (isTouched) {
    if (element.matches("#app button:not(.plain, #gallery *)")) least = 40;
    if (element.matches("#pad *, #tools *")) least = 44;
  }
  return Math.min(width, height) < least - 0.01;
}

export function spills({ element, box, clips }) {
  if (clips[0]?.scrollsAcross && clips[0].element === element) return false;
  let block = element;
  while (/^(inline|contents)$/.test(getComputedStyle(block).display)) block = block.parentElement;
  const button = element.closest("button")?.getBoundingClientRect() ?? box;
  const rooms = [block.getBoundingClientRect(), button];
  return rooms.some((room) => !fitsAcross(box, room)) || !fitsDown(box, button);
}

/** Whether a list is too narrow for what is chosen in it. */
export function isCrammed(select) {
  const ARROW = 16;
  const { font, paddingLeft, textOverflow, appearance } = getComputedStyle(select);
  const pen = Object.assign(new OffscreenCanvas(1, 1).getContext("2d"), { font });
  const words = pen.measureText(select.selectedOptions[0]?.text ?? "").width;
  const room =
    select.clientWidth - Number.parseFloat(paddingLeft) - (appearance === "none" ? 0 : ARROW);
  return words > room && textOverflow !== "ellipsis";
}

export function isBroken(text) {
  const lines = (...range) => new Set(rectsOf(text, ...range).map(({ top }) => top)).size;
  if (lines() < 2) return false;
  const words = [...text.data.matchAll(/[\p{sc=Latin}\p{sc=Cyrillic}\d]{2,}/gu)];
  return words.some(({ 0: word, index }) => lines(index, index + word.length) > 1);
}

export function common(a, b) {
  return {
    left: Math.max(a.left, b.left),
    top: Math.max(a.top, b.top),
    right: Math.min(a.right, b.right),
    bottom: Math.min(a.bottom, b.bottom),
  };
}

/** What is left of a part by the clips that another does not share with it. */
export function seenFrom(other, { box, clips }) {
  const own = clips.filter((clip) => !other.clips.includes(clip));
  return own.reduce((seen, clip) => common(seen, clip.box), box);
}

export function meet(a, b) {
  const { left, top, right, bottom } = common(a, b);
  return right - left > 1 && bottom - top > 1;
}

export function overlaps(parts) {
  const found = [];
  for (const [index, a] of parts.entries()) {
    for (const b of parts.slice(0, index)) {
      if (!meet(a.box, b.box) || !meet(seenFrom(b, a), seenFrom(a, b))) continue;
      if (mayLieOn(a, b) || mayLieOn(b, a)) continue;
      found.push(`${nameOf(a)} and ${nameOf(b)} overlap`);
    }
  }
  return found;
}

export function mayLieOn(upper, lower) {
  /** Whatever is within the first may lie on the second. */
  const LAYERS = [
    [".card", ".well, .meter, .tiles, .panel"],
    [":is([data-phase=ready], [data-phase=paused]) #menu", ".well, .meter"],
    [".well", "#plan, .tiles"],
    [".bulletin", ".well"],
    [".meter b", ".meter"],
    ["#gallery .signal", "#gallery .well"],
    [".chart", ".chart *"],
    ["#review-seek", "#review-chart svg"],
    [".swatch", "#skins input"],
    // In play these have receded.
    [".callout", "[data-phase=playing] #menu :not(#pause, #open-room)"],
    // It can be sent away, but not in a hurry. A control that it hides still cannot be hit.
    [
      ".notice",
      ":not(.notice, .notice *, [data-phase=playing]:not([data-exercise], [data-editable]) .well)",
    ],
  ];
  const isLayer = ([over, under]) => upper.element.closest(over) && lower.element.matches(under);
  const isWithin = lower.text ? upper.text === lower.text : lower.element.contains(upper.element);
  return isWithin || LAYERS.some(isLayer) || scrollsUnder(lower, upper);
}

export function scrollsUnder(part, sticky) {
  const list = sticky.clips[0]?.element;
  if (!sticky.isSticky || part.isSticky || list !== part.clips[0]?.element) return false;
  return list?.scrollHeight > list?.clientHeight;
}

export function cannotBeHit({ element, text, clips }) {
  if (text || !isControl(element) || element.matches(":disabled")) return false;
  const isHit = () => {
    const { x, y, width, height } = element.getBoundingClientRect();
    return element.contains(document.elementFromPoint(x + width / 2, y + height / 2));
  };
  if (isHit()) return false;
  const scrollers = clips.map(({ element }) => [element, element.scrollLeft, element.scrollTop]);
  if (scrollers.length === 0) return true;
  element.scrollIntoView({ block: "center", inline: "center" });
  const isHitThen = isHit();
  for (const [scroller, left, top] of scrollers) scroller.scrollTo(left, top);
  return !isHitThen;
}
