/** The report's style sheet, in the console's colours. */
export const STYLE = `
:root {
  color-scheme: light dark;
  --surface: light-dark(#ffffff, #16191f);
  --sunken: light-dark(#f6f7f9, #1d2128);
  --line: light-dark(#e1e4ea, #2a2f39);
  --line-strong: light-dark(#c8cdd7, #414856);
  --text: light-dark(#171b24, #e8eaef);
  --muted: light-dark(#5a6373, #9ca5b5);
  --blue: light-dark(#2853dd, #85a5ff);
  --green: light-dark(#0b7257, #54cfa7);
  --green-wash: light-dark(#e4f5ef, #15302a);
  --amber: light-dark(#854d00, #f6c15c);
  --amber-fill: #f7b638;
  --amber-wash: light-dark(#fff6e2, #2a2313);
  --red: light-dark(#bd2222, #ff928c);
  --red-wash: light-dark(#fdeeee, #371c1e);
  scroll-padding-top: 60px;
}
* { box-sizing: border-box; }
body { max-width: 1180px; margin: 0 auto; padding: 32px 24px 64px; background: var(--surface); color: var(--text); font: 14px/1.5 system-ui, sans-serif; font-variant-numeric: tabular-nums; overflow-wrap: anywhere; }
h1, h2, h3, h4, p, dl, dd, figure, ul { margin: 0; }
h1 { font-size: 28px; letter-spacing: -0.01em; }
h2 { margin: 44px 0 12px; font-size: 20px; }
h3, figcaption { margin: 24px 0 6px; font-size: 14px; font-weight: 600; }
a { color: var(--blue); text-underline-offset: 2px; }
code, pre { font: 13px/1.5 ui-monospace, monospace; }
:focus-visible { outline: 2px solid var(--blue); outline-offset: 2px; }
.muted, .note, small, dt { color: var(--muted); }
.note { max-width: 110ch; margin: 8px 0; font-size: 13px; }
.meanings { display: flex; flex-wrap: wrap; gap: 0 24px; max-width: none; padding: 0; list-style: none; }
.meanings b { color: var(--text); font-weight: 500; }
.label { margin: 2px 0 14px; font-size: 16px; }
.notice { margin-top: 8px; padding: 8px 14px; border-radius: 7px; background: var(--amber-wash); color: var(--amber); }
.pair { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(100%, 400px), 1fr)); gap: 8px 48px; align-items: start; }
.library { position: absolute; width: 0; height: 0; }
nav { position: sticky; top: 0; z-index: 2; display: flex; gap: 24px; margin-top: 12px; overflow-x: auto; border-bottom: 1px solid var(--line); background: var(--surface); }
nav a { padding: 12px 0; color: var(--muted); font-weight: 500; text-decoration: none; white-space: nowrap; outline-offset: -2px !important; }
nav a:hover { color: var(--text); }
#scores h2 { margin-top: 24px; }
#episodes { min-height: 100vh; }

.table { overflow-x: auto; }
table { width: 100%; border-collapse: collapse; }
#tools table, #worlds table { width: auto; min-width: 50%; }
th, td { padding: 7px 0 7px 20px; border-bottom: 1px solid var(--line); text-align: right; vertical-align: baseline; white-space: nowrap; }
th { font-weight: 500; }
th:first-child { position: sticky; left: 0; padding: 7px 12px 7px 0; background: var(--surface); text-align: left; }
thead th { border-color: var(--line-strong); color: var(--muted); font-size: 13px; }
td b { font-size: 15px; font-weight: 600; }
td small { display: block; font-size: 12px; }
#tools td small { display: inline-block; min-width: 4ch; margin-left: 8px; text-align: left; }
#tools td > .muted { margin-right: 38px; }
#tools th + th { padding-right: 38px; }
#settings h3 { margin-top: 4px; }
#worlds :is(th, td) { text-align: left; }
.meter { display: grid; grid-template-columns: minmax(64px, auto) 120px; gap: 0 8px; align-items: center; justify-content: start; margin-right: 16px; font-size: 13px; }
.meter span { color: var(--muted); }
.meter svg { width: 100%; height: 6px; border-radius: 3px; background: var(--line); }
.settings { display: grid; grid-template-columns: fit-content(50%) 1fr; }
.settings > * { padding: 4px 24px 4px 0; border-bottom: 1px solid var(--line); }
details { margin-top: 12px; }
summary { width: fit-content; cursor: pointer; font-weight: 500; }
pre { padding: 12px 16px; border-radius: 7px; background: var(--sunken); white-space: pre-wrap; }

.plots { display: grid; grid-template-columns: repeat(auto-fit, minmax(260px, 1fr)); gap: 8px 24px; }
.plot { display: block; width: 100%; max-width: 600px; }
.plot text { fill: var(--muted); font-size: 11.5px; }
.plot .named { fill: var(--text); font-size: 13px; }
.before { text-anchor: end; }
.centred { text-anchor: middle; }
.rule { stroke: var(--line); }
.ideal { stroke: var(--muted); stroke-dasharray: 4 3; }
.bar, .dot, .wash, .estimate { fill: var(--blue); }
.dot { fill-opacity: 0.55; }
.soft { fill-opacity: 0.5; }
.wash { fill-opacity: 0.22; }
.bar.missed, .dot.missed { fill: var(--red); fill-opacity: 1; }
.whisker { fill: none; stroke: var(--blue); stroke-width: 1.5; }

button, select, input { height: 34px; padding: 0 10px; border: 1px solid var(--line-strong); border-radius: 7px; background: var(--surface); color: var(--text); font: inherit; font-size: 14px; }
button { padding: 0 14px; cursor: pointer; white-space: nowrap; }
button:hover { background: var(--sunken); }
button[aria-disabled='true'] { opacity: 0.45; cursor: default; }
#filters { display: flex; flex-wrap: wrap; gap: 8px 12px; }
#filters label { display: grid; gap: 2px; color: var(--muted); font-size: 12px; }
#filters select { max-width: 220px; }
.search { flex: 1 1 200px; }
.caption { display: flex; flex-wrap: wrap; gap: 4px 24px; justify-content: space-between; margin: 14px 0 10px; }
.key { display: flex; flex-wrap: wrap; gap: 0 16px; padding: 0; color: var(--muted); font-size: 13px; }
.key li { display: flex; gap: 6px; align-items: center; }
.key svg { width: 16px; height: 16px; }
#more:not([hidden]) { display: block; margin: 20px auto; }

#cards { display: grid; grid-template-columns: repeat(auto-fill, minmax(260px, 1fr)); gap: 16px; }
#cards .episode { display: grid; grid-template: auto 1fr / minmax(0, 1fr); overflow: hidden; border: 1px solid var(--line); border-radius: 10px; cursor: pointer; }
#cards .episode:hover { border-color: var(--blue); }
#cards h3 { width: 100%; }
#cards .badge { order: -1; margin-bottom: 4px; }
#cards .about { display: grid; grid-template-rows: auto 1fr; padding: 10px 12px; }
#cards .stories, #opened .brief { display: none; }
.brief { display: grid; align-content: space-between; }
.brief p { display: -webkit-box; margin-top: 4px; overflow: hidden; -webkit-box-orient: vertical; -webkit-line-clamp: 2; }
.brief .why { color: var(--red); font-size: 13px; }
.brief .facts { justify-content: space-between; gap: 4px 8px; }
.episode header { display: flex; flex-wrap: wrap; gap: 0 12px; align-items: center; }
.episode header p { width: 100%; font-size: 12px; }
.episode h3 { margin: 0; }
.episode h3 button { height: auto; padding: 0; border: 0; background: none; text-align: left; white-space: normal; }
.badge { padding: 1px 8px; border-radius: 10px; font-size: 12px; font-weight: 500; white-space: nowrap; }
.badge.reached { background: var(--green-wash); color: var(--green); }
.badge.missed { background: var(--red-wash); color: var(--red); }
.facts { display: flex; flex-wrap: wrap; gap: 6px 22px; margin-top: 8px; font-size: 13px; }
.facts dt { font-size: 11px; }

.view { display: block; width: 100%; aspect-ratio: 4 / 3; background: color-mix(in srgb, #7d8799 20%, var(--sunken)); }
.floor { fill: var(--sunken); shape-rendering: crispEdges; }
.trajectory, .reference, .target, .start, .start path, .end circle, .scale path { vector-effect: non-scaling-stroke; stroke-linejoin: round; }
.trajectory { fill: none; stroke: var(--blue); stroke-width: 2; }
.trajectory.missed { stroke: var(--red); }
.reference { fill: none; stroke: var(--green); stroke-opacity: 0.35; stroke-width: 6; stroke-linecap: round; }
.target { fill: var(--amber-fill); stroke: var(--amber); }
.start { fill: var(--text); stroke: var(--surface); }
.end circle { fill: var(--blue); stroke: var(--surface); }
.end.missed circle { fill: var(--red); }
.end text { fill: var(--surface); font-size: 4.2px; font-weight: 600; text-anchor: middle; }
.scale rect { fill: var(--sunken); fill-opacity: 0.85; }
.scale path { fill: none; stroke: var(--text); }
.scale text { fill: var(--text); stroke: var(--sunken); stroke-width: 1; paint-order: stroke; font-size: 5px; }
.faded { opacity: 0.15; }

dialog { width: min(1360px, 96vw); max-width: none; max-height: 94vh; padding: 0; border: 1px solid var(--line-strong); border-radius: 10px; background: var(--surface); color: inherit; }
dialog::backdrop { background: #0009; }
dialog form { display: flex; flex-wrap: wrap; gap: 8px; align-items: center; padding: 10px 16px; border-bottom: 1px solid var(--line); }
dialog .key { margin-right: auto; }
#opened h3 button { font-size: 18px; cursor: text; user-select: text; }
#opened .about { padding: 16px 20px; }
.story { margin-top: 14px; padding-top: 14px; border-top: 1px solid var(--line); }
.dialogue { display: grid; grid-template-columns: 68px 1fr; gap: 6px 10px; align-items: baseline; margin-top: 14px; }
.dialogue dt { font-size: 12px; }
.answer, .error { white-space: pre-wrap; }
.answer { padding: 4px 10px; border-radius: 7px; background: var(--sunken); }
.error { color: var(--red); }
@media (min-width: 900px) {
  #opened .scale rect { display: none; }
  #opened .scale text { stroke-width: 0.5; font-size: 2.2px; }
  #opened .trajectory { stroke-width: 2.5; }
  #opened .reference { stroke-width: 9; }
  #opened :is(.end > *, .start path) { scale: 0.55; }
  #opened .episode { display: grid; grid-template: min(600px, 94vh - 60px) / 3fr 2fr; }
  #opened .view { height: 100%; aspect-ratio: auto; }
  #opened .about { overflow-y: auto; }
}
@media (max-width: 500px) {
  h1 { font-size: 22px; }
  figure .plot :is(text, .named) { font-size: 16px; }
}
@media print {
  nav, #filters, #more { display: none !important; }
  .episode, .plots, figure, tr { break-inside: avoid; }
}
`;
