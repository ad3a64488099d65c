<script lang="ts">
  import CameraFields from './CameraFields.svelte';
  import Corrected from './Corrected.svelte';
  import type { Draft } from './draft.svelte.ts';
  import { faultIn } from './faults.ts';
  import { FIELDS, GROUPS, inWords, type PlainKey, type Value } from './fields.ts';
  import ProfileField from './ProfileField.svelte';

  const { draft }: { draft: Draft } = $props();

  function change(key: PlainKey, value: Value | undefined) {
    // The profile spells "no namespace" as an empty one.
    draft.correct(key, key === 'namespace' && value === null ? '' : value);
  }
</script>

{#each Object.entries(GROUPS) as [title, keys] (title)}
  <fieldset>
    <legend>{title}</legend>
    <div class="pairs">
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
  .pairs {
    display: grid;
    grid-template-columns: repeat(auto-fill, minmax(200px, 1fr));
    gap: 10px;
  }
  .corrected {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    align-content: start;
    gap: 3px;
    --raised: var(--blue-wash);
  }
</style>
