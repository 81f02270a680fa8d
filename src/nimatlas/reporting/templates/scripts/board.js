// Plays a theorem on its page: the outcome of the position that is typed, the row that applies, and its move.
// `reporting/site/arguments.py` writes the formulas. The address may set the fields, as in ?n=4&x=13.

const board = byId("board");
const PLAYED = JSON.parse(byId("played").textContent);
const FIELDS = [...board.querySelectorAll("input")];
const MOST_DIGITS = 300;
const LONGEST_LEAD = 240; // characters

function numberIn(field) {
  const typed = field.value.trim();
  const digits = /^\d{1,3}([, ]\d{3})+$/.test(typed) ? typed.replace(/\D/g, "") : typed;
  const fault = !/^\d+$/.test(digits) ? "must be a whole number, 0 or more" : digits.length > MOST_DIGITS && `may have at most ${MOST_DIGITS} digits`;
  field.ariaInvalid = `${Boolean(fault)}`;
  if (fault) throw new Problem(`${field.name} ${fault}.`);
  return BigInt(digits);
}

const position = (piles) => (piles.length === 1 ? `${piles[0]}` : `(${piles.join(", ")})`);
const paragraph = (...children) => element("p", {}, ...children);
const bold = (text) => element("b", {}, text);

function unfold(part) {
  for (let fold = part?.closest("details"); fold; fold = fold.parentElement.closest("details")) fold.open = true;
}

// A copy of the row that shows this place of the strategy, and the way to the row itself.
function rowShown(place, values) {
  const rows = [...document.querySelectorAll(`.argument tr[data-rows~="${place}"]`)];
  if (!rows.length) {
    const href = `${board.dataset.elsewhere}?${new URLSearchParams(values)}#board`;
    return board.dataset.elsewhere ? [paragraph(element("a", { href }, "The row that applies is in one of the further cases."))] : [];
  }
  for (const row of rows) row.classList.add("applies");
  const table = rows[0].closest("table");
  const copy = element("table", { className: table.className }, table.tHead.cloneNode(true), element("tbody", {}, rows[0].cloneNode(true)));
  const onclick = (event) => {
    event.preventDefault();
    unfold(rows[0]);
    rows[0].scrollIntoView({ block: "center" });
  };
  const before = table.parentElement.previousElementSibling; // it may define the row's letters
  const lead = before?.matches("p") && before.querySelector("math") && before.textContent.length < LONGEST_LEAD ? [before.cloneNode(true)] : [];
  const earlier = [...table.parentElement.parentElement.children].filter((part) => part !== before && part.matches("p") && part.textContent.startsWith("Let "));
  return [...earlier.slice(0, 1).map((part) => part.cloneNode(true)), ...lead, element("div", { className: "scroll" }, copy), element("a", { href: "#proof", className: "jump", onclick }, "Show this row in its table")];
}

// Moore's rule, from the leading column down. A pile that has been lowered may have any digits further right.
// The piles stay as they are just when each column sums to a multiple of the modulus.
function mended(piles, modulus) {
  const [after, chosen] = [[...piles], []];
  for (let place = 1n << bits(OPERATORS.max(...piles)); place; place >>= 1n) {
    const ones = [...piles.keys()].filter((k) => !chosen.includes(k) && piles[k] & place);
    const over = ones.length % modulus;
    const filled = over && modulus - over <= chosen.length ? modulus - over : 0;
    if (!filled) chosen.push(...ones.slice(0, over));
    chosen.forEach((k, rank) => (after[k] = rank < filled ? after[k] | place : after[k] & ~place));
  }
  return after;
}

function moveTo(after, piles) {
  const heaps = after.filter(Boolean);
  if (piles.length === 1 && heaps.length > 1) {
    return paragraph("Leave the heaps ", bold(heaps.join(" and ")), `, by taking ${heaps.reduce((x, y) => x - y, piles[0])}.`);
  }
  const next = piles.length === 1 ? [heaps[0] ?? 0n] : after;
  const onclick = () => {
    PLAYED.letters.forEach((letter, k) => (board.elements[letter].value = next[k]));
    play();
  };
  const taken = piles.length === 1 && next[0] < piles[0] ? `, by taking ${piles[0] - next[0]}` : "";
  return paragraph("Move to ", bold(position(next)), `${taken}. `, element("button", { type: "button", onclick }, "Make the move"));
}

const isLost = (values) => (PLAYED.losing ? evaluate(PLAYED.losing, values) : !evaluate(PLAYED.value, values));

function byOptions(piles, values) {
  for (const [when, ...to] of PLAYED.options) {
    if (!evaluate(when, values)) continue;
    const after = to.map((pile) => evaluate(pile, values));
    const there = { ...values, ...Object.fromEntries(PLAYED.letters.map((letter, k) => [letter, after[k]])) };
    if (evaluate(PLAYED.domain, there) && isLost(there)) return [moveTo(after, piles)];
  }
  return [];
}

function byRows(piles, values) {
  const place = PLAYED.rows.findIndex(([when]) => evaluate(when, values));
  const after = PLAYED.rows[place]?.slice(1).map((pile) => evaluate(pile, values));
  if (after?.every((pile) => pile >= 0n)) return [moveTo(after, piles), ...rowShown(place, values)];
  return board.dataset.convention === "misere" ? [paragraph("There is no move left, and in misère play that is a win.")] : [];
}

function verdict() {
  const values = Object.fromEntries(FIELDS.map((field) => [field.name, numberIn(field)]));
  if (!evaluate(PLAYED.domain, values)) {
    return [element("p", { className: "problem" }, "The proof here does not cover these numbers. ", byId("domain").content.cloneNode(true))];
  }
  const piles = PLAYED.letters.map((letter) => values[letter]);
  const value = PLAYED.value && evaluate(PLAYED.value, values);
  const after = PLAYED.columns && mended(piles, Number(evaluate(PLAYED.columns, values)));
  const isP = after ? `${after}` === `${piles}` : isLost(values);
  const here = `${piles.length === 1 ? "Heap " : ""}${position(piles)}`;
  const outcome = paragraph(`${here} is `, bold(isP ? "P" : "N"), PLAYED.value ? `, with nim-value ${value}` : "", `: the player to move ${isP ? "loses" : "wins"}.`);
  return isP ? [outcome] : [outcome, ...(after ? [moveTo(after, piles)] : (PLAYED.rows ? byRows : byOptions)(piles, values))];
}

function play() {
  for (const row of document.querySelectorAll(".applies")) row.classList.remove("applies");
  for (const field of FIELDS) field.ariaInvalid = "false";
  try {
    byId("verdict").replaceChildren(...verdict());
  } catch (error) {
    const tooLarge = new Problem("The theorem's formulas have no value here, or one that is too large to compute.");
    byId("verdict").replaceChildren(problem(error instanceof RangeError ? tooLarge : error));
  }
}

const asked = new URLSearchParams(location.search);
for (const field of FIELDS) field.value = asked.get(field.name) ?? field.value;
board.addEventListener("input", play);
board.addEventListener("submit", (event) => event.preventDefault());
board.hidden = false;
play();
