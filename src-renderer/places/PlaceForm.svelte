<script lang="ts">
  import { untrack } from 'svelte';
  import type { Place } from '../../src-main/api/records.ts';
  import { Action } from '../client/action.svelte.ts';
  import { borrowFocus } from '../shared/focus.ts';
  import { degrees } from '../shared/format.ts';
  import Problem from '../shared/Problem.svelte';
  import { whileShown } from '../shared/while-shown.ts';
  import { edit, type Edit } from './changes.ts';

  const { place, onclose }: { place: Place; onclose: () => void } = $props();
  const saving = new Action();

  const first = untrack(() => ({
    name: place.name,
    description: place.description,
    aliases: place.aliases.join('\n'),
    x: Number(place.x.toFixed(2)),
    y: Number(place.y.toFixed(2)),
    heading: degrees(place.yaw),
  }));
  const draft = $state({ ...first });

  /** Only what was typed over, so nothing is rounded and nobody else's change is put back. */
  function changes(): Edit {
    const typed = <Field extends keyof typeof first>(field: Field) =>
      draft[field] === first[field] ? undefined : draft[field];
    const heading = typed('heading');
    return {
      name: typed('name'),
      description: typed('description'),
      aliases: typed('aliases')
        ?.split('\n')
        .filter((alias) => alias.trim() !== ''),
      x: typed('x'),
      y: typed('y'),
      yaw: heading && (heading * Math.PI) / 180,
    };
  }

  const close = whileShown(() => onclose());

  function onsubmit(event: SubmitEvent) {
    event.preventDefault();
    void saving.run(() => edit('Edited', [place], changes).then(close));
  }
</script>

<form class="stack" aria-label="Edit {place.name}" {onsubmit}>
  <label class="field">
    Name <input required maxlength="200" bind:value={draft.name} {@attach borrowFocus} />
  </label>
  <label class="field">
    Description <textarea maxlength="2000" bind:value={draft.description}></textarea>
  </label>
  <label class="field">
    <span>Aliases <span class="note">one on each line</span></span>
    <textarea bind:value={draft.aliases}></textarea>
  </label>
  <div class="row">
    <label class="field grows">
      x (m) <input type="number" step="any" required bind:value={draft.x} />
    </label>
    <label class="field grows">
      y (m) <input type="number" step="any" required bind:value={draft.y} />
    </label>
    <label class="field grows">
      Heading (°) <input type="number" step="any" required bind:value={draft.heading} />
    </label>
  </div>
  <p class="note">No Navigator changes what you set here.</p>
  <Problem message={saving.error} />
  <div class="row">
    <button class="button primary grows">Save</button>
    <button class="button" type="button" onclick={onclose}>Cancel</button>
  </div>
</form>

<style>
  .primary {
    flex: 1;
  }
</style>
