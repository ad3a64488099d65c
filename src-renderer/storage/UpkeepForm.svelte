<script lang="ts">
  import { untrack } from 'svelte';
  import type { StorageSettings } from '../../src-main/api/storage-methods.ts';
  import { Action } from '../client/action.svelte.ts';
  import { call } from '../client/http.ts';
  import Problem from '../shared/Problem.svelte';

  const { stored }: { stored: StorageSettings } = $props();
  const draft = $state(untrack(() => ({ ...stored })));
  const saving = new Action();
  const changed = $derived(JSON.stringify(draft) !== JSON.stringify(stored));
  const keepsLess = $derived((draft.pictureDays ?? Infinity) < (stored.pictureDays ?? Infinity));

  function save(event: SubmitEvent) {
    event.preventDefault();
    void saving.run(() => call('storage.save', draft));
  }
</script>

<form class="stack" onsubmit={save}>
  <section class="stack">
    <div>
      <h3>Automatic backups</h3>
      <p class="note">Made while the console runs. The oldest makes way for each new one.</p>
    </div>
    <div class="pair">
      <label class="field note">
        Hours between
        <input
          type="number"
          min="1"
          max="8760"
          placeholder="Off"
          bind:value={draft.backupEveryHours}
        />
      </label>
      <label class="field note">
        Backups kept
        <input type="number" min="1" max="1000" required bind:value={draft.backupsKept} />
      </label>
    </div>
  </section>

  <section class="stack">
    <div>
      <h3>Task pictures</h3>
      <p class="note">
        Replays’ recordings, what a model was shown, and the pictures of goals and past questions.
        Places and standing answers keep their photos.
      </p>
    </div>
    <label class="field note">
      Days kept after a task ends
      <input
        type="number"
        min="1"
        max="36500"
        placeholder="For ever"
        bind:value={draft.pictureDays}
      />
    </label>
    {#if keepsLess}<p class="warning">Saving deletes the older ones for good.</p>{/if}
  </section>

  <Problem message={saving.error} />
  <div class="row">
    <p class="note grows">
      {#if changed}<strong>Not saved yet.</strong>{/if}
    </p>
    <button class={['button', { primary: changed }]} disabled={!changed}>Save</button>
  </div>
</form>

<style>
  form {
    gap: 18px;
    padding: 16px 18px;
    background: var(--sunken);
  }
  .pair {
    display: grid;
    grid-template-columns: repeat(2, minmax(0, 1fr));
    gap: 6px;
  }
  label {
    font-weight: 400;
  }
  input {
    color: var(--text);
    font-size: 13px;
  }
  .warning {
    color: var(--amber);
    font-size: 12px;
  }
</style>
