<script lang="ts">
  import type { Robot } from '../../src-main/api/records.ts';
  import { Action } from '../client/action.svelte.ts';
  import { call } from '../client/http.ts';
  import Problem from '../shared/Problem.svelte';

  const { robot, onsaved }: { robot: Robot; onsaved: () => void } = $props();
  const saving = new Action();
  let name = $state('');
  let lastSaved = $state<string | null>(null);

  function save(event: SubmitEvent) {
    event.preventDefault();
    lastSaved = null;
    void saving.run(async () => {
      const sent = name;
      lastSaved = (await call('places.saveHere', { robotId: robot.id, name })).name;
      if (name !== sent) return;
      name = '';
      onsaved();
    });
  }
</script>

<form class="stack" onsubmit={save} oninput={() => saving.dismiss()}>
  <div class="row">
    <input
      aria-label="Name of this spot"
      placeholder="Name this spot"
      maxlength="200"
      bind:value={name}
    />
    <button class="button" disabled={!robot.localised || !name.trim()}>
      {saving.busy ? 'Saving…' : 'Save this spot'}
    </button>
  </div>
  <Problem message={saving.error} />
  <p class="note" role="status">
    {#if !robot.localised}
      A spot can be saved once the robot is localised.
    {:else if lastSaved}
      <strong>Saved “{lastSaved}”.</strong> Drive on to the next.
    {:else}
      It becomes a place, with what the robot sees.
    {/if}
  </p>
</form>

<style>
  form,
  .row {
    gap: 6px;
  }
  strong {
    color: var(--green);
  }
</style>
