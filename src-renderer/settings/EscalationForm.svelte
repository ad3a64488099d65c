<script lang="ts">
  import { untrack } from 'svelte';
  import type { EscalationStatus, Webhook } from '../../src-main/api/help-methods.ts';
  import { Action } from '../client/action.svelte.ts';
  import { call } from '../client/http.ts';
  import { Check, Spinner } from '../shared/icons.ts';
  import Problem from '../shared/Problem.svelte';

  const EXAMPLES = { slack: 'The address of an incoming webhook', ntfy: 'The address of a topic' };
  const FORMATS = { slack: 'Slack-style', ntfy: 'ntfy' };

  const { stored }: { stored: EscalationStatus } = $props();

  const minutes = (seconds: number) => Math.round(seconds / 0.6) / 100;
  const fresh = () => ({
    notifyAfter: minutes(stored.notifyAfterSeconds),
    giveUpAfter: stored.giveUpAfterSeconds === null ? null : minutes(stored.giveUpAfterSeconds),
    webhook: { url: '', format: stored.webhook?.format ?? 'slack' } satisfies Webhook,
  });
  let draft = $state(untrack(fresh));
  const saving = new Action();
  const testing = new Action();
  let wasSent = $state(false);

  const typed = $derived(draft.webhook.url.trim() ? draft.webhook : undefined);
  const changed = $derived(
    typed !== undefined ||
      draft.notifyAfter !== fresh().notifyAfter ||
      draft.giveUpAfter !== fresh().giveUpAfter,
  );

  function save(event: SubmitEvent) {
    event.preventDefault();
    void saving.run(async () => {
      await call('escalation.save', {
        notifyAfterSeconds: Math.round(60 * draft.notifyAfter),
        giveUpAfterSeconds: draft.giveUpAfter === null ? null : Math.round(60 * draft.giveUpAfter),
        webhook: typed,
      });
      draft.webhook.url = '';
    });
  }

  const remove = () => saving.run(() => call('escalation.save', { webhook: null }));

  const test = () =>
    testing.run(async () => {
      wasSent = false;
      await call('escalation.test', { webhook: typed });
      wasSent = true;
    });
</script>

<form class="dialog-form" onsubmit={save} oninput={() => (wasSent = false)}>
  <div class="dialog-body">
    <section class="stack">
      <div>
        <h3>First, call for help</h3>
        <p class="note">
          The robot’s name, question, task and floor are posted to your chat or to ntfy. No picture
          is.
        </p>
      </div>
      {#if stored.webhook}
        <p class="row stored">
          <span class="grows">
            {FORMATS[stored.webhook.format]} messages go to <strong>{stored.webhook.host}</strong>
          </span>
          <button type="button" class="button small" onclick={remove}>Remove</button>
        </p>
      {/if}
      <div class="fields">
        <label class="field">
          Format
          <select bind:value={draft.webhook.format}>
            {#each Object.entries(FORMATS) as [format, name] (format)}
              <option value={format}>{name}</option>
            {/each}
          </select>
        </label>
        <label class="field">
          {stored.webhook ? 'Another webhook' : 'Webhook'}
          <input
            type="url"
            autocomplete="off"
            placeholder={EXAMPLES[draft.webhook.format]}
            bind:value={draft.webhook.url}
          />
        </label>
        <label class="field">
          After, in minutes
          <input
            type="number"
            min="0"
            max="10080"
            step="any"
            required
            bind:value={draft.notifyAfter}
          />
        </label>
      </div>
      <div class="row">
        <button
          type="button"
          class="button small"
          disabled={!typed && !stored.webhook}
          onclick={test}
        >
          {#if testing.busy}<Spinner class="spins" />{/if}Send a test message
        </button>
        <span role="status">
          {#if wasSent}<span class="badge green"><Check />It was accepted</span>{/if}
        </span>
      </div>
      <Problem message={testing.error ?? stored.problem} />
    </section>

    <section class="stack">
      <div>
        <h3>Then, give up</h3>
        <p class="note">
          The robot stays where it is, its task fails with the reason, and the tasks behind it are
          paused.
        </p>
      </div>
      <div class="fields">
        <label class="field">
          Give up after, in minutes
          <input
            type="number"
            min="0.02"
            max="10080"
            step="any"
            placeholder="Never"
            bind:value={draft.giveUpAfter}
          />
        </label>
      </div>
    </section>
  </div>
  <div class="dialog-foot">
    <Problem message={saving.error} />
    <div class="row">
      <p class="note grows">
        {#if changed}<strong>Not saved yet.</strong>{:else}Both times count from when the robot
          asks.{/if}
      </p>
      <button class={['button', { primary: changed }]} disabled={!changed}>Save</button>
    </div>
  </div>
</form>

<style>
  form {
    flex: none;
  }
  .dialog-body {
    gap: 22px;
  }
  .fields {
    display: grid;
    grid-template-columns: 180px minmax(0, 1fr) 130px;
    gap: 8px;
  }
  .stored {
    padding: 6px 6px 6px 12px;
    border-radius: var(--radius);
    background: var(--sunken);
  }
  @media (width < 760px) {
    .fields {
      grid-template-columns: minmax(0, 1fr);
    }
  }
</style>
