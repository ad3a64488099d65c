/** Runs in the report: filters the episodes' templates, and opens one large. It never parses text as HTML. */
export const SCRIPT = `
const PAGE = 48;
const byId = (id) => document.getElementById(id);
const filters = byId('filters');
const dialog = document.querySelector('dialog');
const all = [...document.querySelectorAll('template')];
const copyOf = (template) => document.importNode(template.content.firstElementChild, true);
let matches = [];
let opened = 0;

function showMore() {
  const shown = byId('cards').childElementCount;
  matches.slice(shown, shown + PAGE).forEach((template, i) => {
    const card = copyOf(template);
    card.onclick = () => openEpisode(shown + i);
    byId('cards').append(card);
  });
  const left = matches.length - byId('cards').childElementCount;
  byId('more').hidden = left === 0;
  byId('more').textContent = 'Show more (' + left + ' left)';
}

function filter() {
  const { condition, world, outcome, order, words } = Object.fromEntries(new FormData(filters));
  const sought = words.trim().toLowerCase();
  const failed = ({ dataset }) => dataset.outcome !== 'success';
  const rank = (one) => Number(order === 'failures' ? failed(one) : (one.dataset[order] ?? 0));
  matches = all
    .filter((one) => !condition || one.dataset.condition === condition)
    .filter((one) => !world || one.dataset.world === world)
    .filter((one) => (outcome === 'failure' ? failed(one) : !outcome || one.dataset.outcome === outcome))
    .filter((one) => !sought || one.content.textContent.toLowerCase().includes(sought))
    .sort((a, b) => rank(b) - rank(a));
  byId('matches').textContent = matches.length + ' of ' + all.length + ' episodes';
  byId('cards').replaceChildren();
  showMore();
}

function openEpisode(index) {
  if (!matches[index]) return;
  opened = index;
  byId('opened').replaceChildren(copyOf(matches[index]));
  byId('previous').ariaDisabled = String(index === 0);
  byId('next').ariaDisabled = String(index === matches.length - 1);
  if (!dialog.open) dialog.showModal();
  const missed = dialog.querySelector('.story + .story:has(.missed)');
  if (missed === dialog.querySelector('.story:has(.missed)')) missed?.scrollIntoView({ block: 'nearest' });
}

filters.oninput = filter;
filters.onsubmit = (event) => event.preventDefault();
byId('more').onclick = showMore;
byId('previous').onclick = () => openEpisode(opened - 1);
byId('next').onclick = () => openEpisode(opened + 1);
dialog.onclick = ({ target }) => void (target === dialog && dialog.close());
dialog.onkeydown = ({ key }) => {
  if (key === 'ArrowLeft') openEpisode(opened - 1);
  if (key === 'ArrowRight') openEpisode(opened + 1);
};
// Pointing at one goal of a sequence picks out its part of the trajectory.
dialog.onpointerover = ({ target }) => {
  const goal = target.closest('.story')?.dataset.goal;
  for (const part of dialog.querySelectorAll('g[data-goal]')) {
    part.classList.toggle('faded', goal !== undefined && part.dataset.goal !== goal);
  }
};
for (const link of document.querySelectorAll('a[data-condition]')) {
  link.onclick = () => {
    filters.reset();
    for (const [name, value] of Object.entries(link.dataset)) filters.elements[name].value = value;
    filter();
  };
}
// Later than now, since a browser restores the form's values after the script has run.
addEventListener('pageshow', filter);
`;
