<script lang="ts">
  import { strToU8, zipSync } from 'fflate';
  import { Action } from '../client/action.svelte.ts';
  import { call } from '../client/http.ts';
  import { live } from '../client/live.svelte.ts';
  import Dialog from '../shared/Dialog.svelte';
  import { counted } from '../shared/format.ts';
  import { Check, Download, Warning } from '../shared/icons.ts';
  import Notice from '../shared/Notice.svelte';
  import Problem from '../shared/Problem.svelte';
  import { view } from '../shared/view.svelte.ts';

  const { onclose }: { onclose: () => void } = $props();

  const saving = new Action();
  let floorName = $state(view.floor?.name ?? '');
  let withRetired = $state(false);
  let saved = $state.raw<{ what: string; warnings: string[] } | null>(null);

  const floor = $derived(live.floors.find(({ name }) => name === floorName));
  const stem = $derived(floorName.replace(/[^\p{L}\p{N}]+/gu, '-').replace(/^-|-$/g, ''));

  function save(download: string, content: string | Uint8Array<ArrayBuffer>) {
    const href = URL.createObjectURL(new Blob([content]));
    Object.assign(document.createElement('a'), { href, download }).click();
    URL.revokeObjectURL(href);
  }

  const savePlaces = (format: 'csv' | 'json') =>
    saving.run(async () => {
      saved = null;
      const status = withRetired ? 'any' : 'active';
      const { text, count } = await call('places.export', { format, floor: floor?.name, status });
      const file = `${stem && `${stem}-`}places.${format}`;
      save(file, text);
      saved = { what: `${counted(count, 'place')} as ${file}`, warnings: [] };
    });

  // One archive, because a browser may rename a download, and the YAML file names its image.
  const saveMap = () =>
    saving.run(async () => {
      saved = null;
      const name = stem || 'map';
      const image = `${name}.pgm`;
      const { yaml, pgm, warnings } = await call('floors.export', { floor: floorName, image });
      const files = { [`${name}.yaml`]: strToU8(yaml), [image]: strToU8(atob(pgm), true) };
      save(`${name}.zip`, new Uint8Array(zipSync(files, { level: 1 })));
      saved = { what: `the map as ${name}.zip`, warnings };
    });
</script>

<Dialog title="Export" width="460px" {onclose}>
  <div class="dialog-body scrolls">
    <label class="field">
      Floor
      <select bind:value={floorName}>
        {#each live.floors as { id, name } (id)}<option value={name}>{name}</option>{/each}
        <option value="">All floors</option>
      </select>
    </label>

    <section class="row">
      <div class="grows">
        <h3>Places</h3>
        <p class="note">Without their photos or dialogue.</p>
        <label class="row">
          <input type="checkbox" bind:checked={withRetired} />Include retired places
        </label>
      </div>
      <button class="button" onclick={() => savePlaces('csv')}><Download />CSV</button>
      <button class="button" onclick={() => savePlaces('json')}><Download />JSON</button>
    </section>

    <section class="row">
      <div class="grows">
        <h3>Map</h3>
        <p class="note">
          {#if !floor}Choose one floor.
          {:else if floor.mapRevision === 0}This floor has no map.
          {:else}YAML and PGM, in a zip file.{/if}
        </p>
      </div>
      <button class="button" disabled={!floor?.mapRevision} onclick={saveMap}>
        <Download />ROS map
      </button>
    </section>

    <Problem message={saving.error} />
    {#if saved}
      <Notice icon={Check}>Exported {saved.what}.</Notice>
      {#each saved.warnings as warning (warning)}<Notice icon={Warning} amber>
          {warning}
        </Notice>{/each}
    {/if}
  </div>
</Dialog>

<style>
  section {
    align-items: start;
    padding-top: 14px;
    border-top: 1px solid var(--line);
  }
  section label {
    margin-top: 8px;
  }
</style>
