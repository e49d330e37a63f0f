"use strict";

// Steps through a tournament's games. Names and moves are only ever set as text.
const byId = (id) => document.getElementById(id);
const data = JSON.parse(byId("data").textContent);
let shown = { positions: [], ply: 0 };

// positionsOf applies each frame in turn, and notes the cells that it changed.
function positionsOf(game) {
  const positions = [{ cells: data.start, changed: [] }];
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
  [...byId("moves").children].forEach((move, i) => move.classList.toggle("now", i + 1 === shown.ply));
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
  byId("moves").replaceChildren(...game.moves.split(" ").filter(Boolean).map((move, i) => {
    const button = document.createElement("button");
    button.textContent = move;
    button.className = i < game.opening ? "random" : "";
    button.onclick = () => step(i + 1);
    return button;
  }));
  shown = { positions: positionsOf(game), ply: 0 };
  byId("ply").max = game.frames.length;
  step(game.opening);
}

// follow opens a link such as #game-12 or #game-12-end.
function follow(link) {
  const [, number, end] = link.match(/^#game-(\d+)(-end)?$/) ?? [];
  if (!data.games[number - 1]) return;
  show(number - 1);
  if (end) step(Infinity);
  byId("games").scrollIntoView();
}

function start() {
  data.names.forEach((name, i) => byId("player").append(new Option(name, i)));
  byId("player").onchange = () => {
    listGames(Number(byId("player").value));
    if (byId("game").value) show(Number(byId("game").value));
  };
  byId("game").onchange = () => show(Number(byId("game").value));
  byId("ply").oninput = () => step(Number(byId("ply").value));
  for (const [id, by] of Object.entries({ first: -Infinity, back: -1, forward: 1, last: Infinity })) byId(id).onclick = () => step(shown.ply + by);
  document.onkeydown = (event) => {
    const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (by && !event.altKey && !event.target.matches("select, input, .scroll")) step(shown.ply + by);
  };
  document.onclick = (event) => event.target.hash === location.hash && follow(location.hash);
  window.onhashchange = () => follow(location.hash);
  show(Math.max(0, data.games.findIndex((game) => game.dark === 0 || game.light === 0)));
  follow(location.hash);
}

if (data.games.length > 0) start();
else byId("viewer").textContent = "No game has been played yet.";
