"use strict";

// Steps through a tournament's games. Names and moves are only ever set as text.
const byId = (id) => document.getElementById(id);
const data = JSON.parse(byId("data").textContent);
let shown = { positions: [], ply: 0 };

// positionsOf applies each frame in turn, and notes the cells that it changed.
function positionsOf(game) {
  const positions = [{ cells: game.start ?? data.start, changed: [] }];
  for (const frame of game.frames) {
    if (data.diagram === "plain") {
      positions.push({ cells: frame, changed: [] });
      continue;
    }
    const cells = [...positions.at(-1).cells];
    const changes = [...frame.matchAll(/(\d+)(\D)/g)];
    for (const [, at, stone] of changes) cells[at] = stone;
    positions.push({ cells: cells.join(""), changed: changes.map(([, at]) => Number(at)) });
  }
  return positions;
}

function shape(parent, kind, attributes, text = "") {
  const element = document.createElementNS("http://www.w3.org/2000/svg", kind);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.textContent = text;
  return parent.appendChild(element);
}

// rules returns the path of the lines: through the points, or between the squares.
function rules() {
  const { width, height } = data;
  const inset = data.diagram === "lines" ? 0.5 : 0;
  let path = "";
  for (let x = inset; x <= width; x++) path += `M${x} ${inset}V${height - inset}`;
  for (let y = inset; y <= height; y++) path += `M${inset} ${y}H${width - inset}`;
  for (let y = 0; inset && y < height - 1; y++) {
    for (let x = 0; x < width - 1; x++) path += (x + y) % 2 ? `M${x + 1.5} ${y + 0.5}l-1 1` : `M${x + 0.5} ${y + 0.5}l1 1`;
  }
  return path;
}

function draw({ cells, changed }) {
  const { width, height } = data;
  const board = byId("board");
  board.replaceChildren();
  board.dataset.cells = cells;
  if (data.diagram === "plain") {
    board.appendChild(document.createElement("pre")).textContent = cells;
    return;
  }
  const svg = shape(board, "svg", { viewBox: `-0.6 -0.1 ${width + 0.7} ${height + 0.7}`, role: "img", "aria-label": "The board" });
  shape(svg, "rect", { class: "ground", width, height });
  shape(svg, "path", { class: "rule", d: rules() });
  const numbered = data.diagram === "columns";
  for (let x = 0; x < width; x++) shape(svg, "text", { x: x + 0.5, y: height + 0.3 }, numbered ? x + 1 : String.fromCharCode(97 + x));
  for (let y = 0; y < height && !numbered; y++) shape(svg, "text", { x: -0.3, y: y + 0.5 }, height - y);
  const centre = (at) => ({ cx: (at % width) + 0.5, cy: Math.floor(at / width) + 0.5 });
  [...cells].forEach((stone, at) => stone === "." || shape(svg, "circle", { class: stone, r: 0.36, ...centre(at) }));
  for (const at of changed) shape(svg, "circle", { class: "changed", r: 0.42, ...centre(at) });
}

function step(ply) {
  shown.ply = Math.max(0, Math.min(ply, shown.positions.length - 1));
  byId("ply").value = shown.ply;
  [...byId("moves").children].forEach((button, i) => button.classList.toggle("now", i + 1 === shown.ply));
  draw(shown.positions[shown.ply]);
}

// listGames offers the games of one player, by opponent.
function listGames(player) {
  const options = [];
  data.games.forEach((game, number) => {
    if (game.dark !== player && game.light !== player) return;
    const [side, opponent, points] = game.dark === player ? ["dark", game.light, game.score] : ["light", game.dark, 1 - game.score];
    const label = `${data.names[opponent]}, game ${game.round}: ${["lost", "drew", "won"][2 * points]} as ${side}`;
    options.push({ opponent, option: new Option(label, number) });
  });
  byId("player").value = player;
  byId("game").replaceChildren();
  for (const { option } of options.sort((a, b) => a.opponent - b.opponent)) byId("game").append(option);
}

function show(number) {
  const game = data.games[number];
  const player = Number(byId("player").value);
  listGames(game.light === player ? player : game.dark);
  byId("game").value = number;
  const result = ["Light wins", "A draw", "Dark wins"][2 * game.score];
  byId("verdict").textContent = `Dark: ${data.names[game.dark]}. Light: ${data.names[game.light]}. ${result}${game.ending && ": "}${game.ending}.`;
  byId("moves").replaceChildren(...game.moves.split(" ").filter(Boolean).map((name, i) => {
    const button = document.createElement("button");
    button.textContent = name;
    button.className = i < game.opening ? "random" : "";
    button.addEventListener("click", () => move(i + 1));
    return button;
  }));
  shown = { game, positions: positionsOf(game), ply: 0 };
  byId("missing").hidden = true;
  byId("ply").max = game.frames.length;
  step(game.opening);
}

// showFirstOf shows a player's first game, if there is one.
function showFirstOf(player) {
  listGames(player);
  if (byId("game").value) show(Number(byId("game").value));
}

// move steps as the reader has asked, and keeps the address at what is shown. A game goes by its players, as the others' results may reorder it.
function move(ply) {
  step(ply);
  const { dark, light, round } = shown.game;
  history.replaceState(null, "", "#" + new URLSearchParams({ dark: data.names[dark], light: data.names[light], game: round, move: shown.ply }));
}

// follow opens an address such as #player=Ann or #dark=Ann&light=Bo&game=1&move=12.
function follow() {
  const address = new URLSearchParams(location.hash.slice(1));
  const [player, dark, light] = ["player", "dark", "light"].map((key) => data.names.indexOf(address.get(key)));
  const number = data.games.findIndex((game) => game.dark === dark && game.light === light && game.round === Number(address.get("game")));
  if (!address.has("player") && !address.has("dark")) return;
  if (player >= 0) showFirstOf(player);
  if (number >= 0) show(number);
  if (number >= 0 && address.has("move")) step(Number(address.get("move")) || 0);
  byId("missing").hidden = player >= 0 || number >= 0;
  byId("games").scrollIntoView();
}

function start() {
  data.names.forEach((name, i) => byId("player").append(new Option(name, i)));
  byId("player").addEventListener("change", () => {
    showFirstOf(Number(byId("player").value));
    move(shown.ply);
  });
  byId("game").addEventListener("change", () => {
    show(Number(byId("game").value));
    move(shown.ply);
  });
  byId("ply").addEventListener("input", () => move(Number(byId("ply").value)));
  for (const [id, by] of Object.entries({ first: -Infinity, back: -1, forward: 1, last: Infinity })) byId(id).addEventListener("click", () => move(shown.ply + by));
  document.addEventListener("keydown", (event) => {
    const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (!by || event.altKey || event.metaKey || event.target.matches(".scroll")) return;
    event.preventDefault(); // or a list that has the focus would choose another game
    move(shown.ply + by);
  });
  // A link to where the page already is changes no address.
  document.addEventListener("click", (event) => event.target.hash === location.hash && follow());
  window.addEventListener("hashchange", follow);
  show(Math.max(0, data.games.findIndex((game) => game.dark === 0 || game.light === 0)));
  follow();
}

if (data.games.length > 0) start();
else byId("viewer").textContent = "No game has been played yet.";
