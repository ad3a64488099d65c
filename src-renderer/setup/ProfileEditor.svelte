<script lang="ts">
  import { call } from '../client/http.ts';
  import { Download } from '../shared/icons.ts';
  import CameraFields from './CameraFields.svelte';
  import Corrected from './Corrected.svelte';
  import type { Draft } from './draft.svelte.ts';
  import { faultIn } from './faults.ts';
  import { FIELDS, GROUPS, inWords, type PlainKey, type Value } from './fields.ts';
  import ImportProfile from './ImportProfile.svelte';
  import ProfileField from './ProfileField.svelte';

  const { draft }: { draft: Draft } = $props();
  let imported = $state<string | null>(null);

  function change(key: PlainKey, value: Value | undefined) {
    // The profile spells "no namespace" as an empty one.
    draft.correct(key, key === 'namespace' && value === null ? '' : value);
  }

  const download = () =>
    draft.working.run(async () => {
      const { text } = await call('profiles.write', { profile: draft.profile });
      const href = URL.createObjectURL(new Blob([text], { type: 'application/yaml' }));
      const download = `${draft.name.trim() || 'robot'}.yaml`;
      Object.assign(document.createElement('a'), { href, download }).click();
      URL.revokeObjectURL(href);
    });
</script>

<div>
  <div class="row wraps">
    <h3 class="grows">Profile</h3>
    <ImportProfile {draft} onimported={(name) => (imported = name)} />
    <button class="button small" type="button" onclick={download}>
      <Download />Export the profile
    </button>
  </div>
  <p class="note" role="status">
    {#if imported}
      <strong>Imported {imported}.</strong> What differs from this robot is marked.
    {:else}
      Whatever you leave alone is discovered at each connection.
    {/if}
  </p>
</div>

{#each Object.entries(GROUPS) as [title, keys] (title)}
  <fieldset>
    <legend>{title}</legend>
    <div class="field-pairs">
      {#each keys as key (key)}
        {const field = $derived(FIELDS[key])}
        {const discovered = $derived(draft.discovered[key])}
        <div class={{ corrected: key in draft.corrections }}>
          <ProfileField
            {field}
            value={draft.profile[key]}
            offered={draft.diagnosis?.offered}
            fault={faultIn(draft.refusal, key)}
            onchange={(value) => change(key, value)}
          />
          {#if key in draft.corrections}
            <Corrected
              label={field.label}
              discovered={discovered === undefined ? undefined : inWords(field, discovered)}
              onreset={() => change(key, undefined)}
            />
          {/if}
        </div>
      {/each}
    </div>
  </fieldset>
{/each}
<fieldset>
  <legend>Cameras</legend>
  <div class="stack"><CameraFields {draft} /></div>
</fieldset>

<style>
  fieldset {
    min-width: 0;
    padding: 8px 0 0;
    border: 0;
    border-top: 1px solid var(--line);
  }
  legend {
    padding: 0 8px 0 0;
    color: var(--muted);
    font-size: 12px;
    font-weight: 600;
  }
  .stack {
    gap: 4px;
  }
  .corrected {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    align-content: start;
    gap: 3px;
    --line-strong: var(--blue);
  }
</style>
