<script lang="ts">
  import type { CameraProfile } from '../../src-main/api/profile.ts';
  import { counted } from '../shared/format.ts';
  import { Plus } from '../shared/icons.ts';
  import Corrected from './Corrected.svelte';
  import type { Draft } from './draft.svelte.ts';
  import { faultIn } from './faults.ts';
  import { CAMERA_FIELDS, type Value } from './fields.ts';
  import ProfileField from './ProfileField.svelte';

  const MAX_CAMERAS = 8;
  const KEYS = Object.keys(CAMERA_FIELDS) as (keyof CameraProfile)[];
  const BLANK: CameraProfile = {
    name: '',
    colour: '',
    colourInfo: '',
    depth: null,
    depthInfo: null,
    smallDepth: null,
    smallDepthInfo: null,
    detections: null,
  };

  const { draft }: { draft: Draft } = $props();
  const cameras = $derived(draft.profile.cameras ?? []);
  const found = $derived(draft.discovered.cameras);
  let opened = $state<Record<number, boolean>>({});

  const faultOf = (index: number, key: string) => faultIn(draft.refusal, `cameras.${index}.${key}`);

  function change(index: number, key: keyof CameraProfile, value: Value | undefined) {
    const changed = { ...cameras[index]!, [key]: value ?? BLANK[key] };
    draft.correct('cameras', cameras.with(index, changed));
  }

  function add() {
    opened[cameras.length] = true;
    draft.correct('cameras', [...cameras, BLANK]);
  }

  function remove(index: number) {
    opened = {};
    draft.correct('cameras', cameras.toSpliced(index, 1));
  }

  $effect(() => {
    for (const index of cameras.keys())
      if (KEYS.some((key) => faultOf(index, key))) opened[index] = true;
  });
</script>

{#if draft.corrections.cameras}
  <Corrected
    label="Cameras"
    discovered={found && `the ${counted(found.length, 'camera')} discovered`}
    onreset={() => draft.correct('cameras', undefined)}
  />
{/if}
{#each cameras as camera, index (index)}
  <details bind:open={opened[index]}>
    <summary class="one-line">
      <strong>{camera.name || 'New camera'}</strong> <span class="note">{camera.colour}</span>
    </summary>
    <div class="stack">
      {#each KEYS as key (key)}
        <ProfileField
          field={CAMERA_FIELDS[key]}
          value={camera[key]}
          offered={draft.diagnosis?.offered}
          fault={faultOf(index, key)}
          onchange={(value) => change(index, key, value)}
        />
      {/each}
    </div>
    <button class="button small" type="button" onclick={() => remove(index)}>
      Remove this camera
    </button>
  </details>
{/each}
<p>
  <button class="link" type="button" disabled={cameras.length >= MAX_CAMERAS} onclick={add}>
    <Plus />Add a camera
  </button>
</p>

<style>
  details {
    padding: 0 10px;
    border-radius: var(--radius);
    background: var(--sunken);
  }
  summary {
    display: list-item;
    width: auto;
    padding: 6px 0;
  }
  strong {
    margin-right: 4px;
    color: var(--text);
  }
  details > button {
    margin: 10px 0;
  }
  .link {
    min-height: 24px;
  }
</style>
