<script lang="ts">
  import type { SettingsView } from '../../src-main/api/models.ts';
  import { Action } from '../client/action.svelte.ts';
  import { call } from '../client/http.ts';
  import { live } from '../client/live.svelte.ts';
  import { query } from '../client/query.svelte.ts';
  import { Terminal } from '../shared/icons.ts';
  import Problem from '../shared/Problem.svelte';
  import { areAlike, draftOf, modelOf, settingsOf, type SettingsDraft } from './draft.ts';
  import KeyStatus from './KeyStatus.svelte';
  import ModelFields from './ModelFields.svelte';
  import ModelTest from './ModelTest.svelte';
  import PictureConsent from './PictureConsent.svelte';
  import Spending from './Spending.svelte';

  const NAVIGATORS = [
    {
      usesModel: false,
      name: 'Built-in policy',
      note: 'Follows plain rules. It needs no key, and looks at no pictures.',
    },
    {
      usesModel: true,
      name: 'A model',
      note: 'Looks through the cameras. It needs vision and tool calling.',
    },
  ];

  interface Props {
    draft: SettingsDraft;
    stored: SettingsView;
    onclose: () => void;
  }
  let { draft = $bindable(), stored, onclose }: Props = $props();
  const saving = new Action();
  const model = $derived(modelOf(draft));
  const changed = $derived(!areAlike(draft, draftOf(stored)));

  // The key and the host depend on the provider and the address alone, so they need not wait for a name.
  const described = query(
    'model.describe',
    () => ({ model: { provider: model.provider, url: model.url, name: 'any' } }),
    () => live.changes.settings,
  );
  const access = $derived(draft.usesModel && !described.error ? described.value : undefined);
  let agreedHost = $state<string | null>(null);
  const needsConsent = $derived(
    Boolean(access?.picturesGoTo && !access.picturesAccepted && access.picturesGoTo !== agreedHost),
  );

  function save(event: SubmitEvent) {
    event.preventDefault();
    const settings = $state.snapshot(settingsOf(draft));
    void saving.run(async () => {
      // Asked afresh: the address may have changed since the operator agreed.
      const now = settings.model && (await call('model.describe', { model: settings.model }));
      const acceptPictures = agreedHost !== null && now?.picturesGoTo === agreedHost;
      await call('settings.save', { ...settings, acceptPictures });
      onclose();
    });
  }
</script>

<form onsubmit={save} oninput={() => saving.dismiss()}>
  <div class={['body scrolls', { split: draft.usesModel }]}>
    <div class="main stack">
      {#if stored.fromCommandLine}
        <p class="from-command row">
          <Terminal />
          <span><code>--model</code> chose the model for this run, in place of the saved one.</span>
        </p>
      {/if}
      <div class="navigators" role="radiogroup" aria-label="Navigator">
        {#each NAVIGATORS as { usesModel, name, note } (name)}
          <label>
            <input type="radio" name="navigator" value={usesModel} bind:group={draft.usesModel} />
            <strong>{name}</strong>
            <span class="note">{note}</span>
          </label>
        {/each}
      </div>
      {#if draft.usesModel}
        <ModelFields bind:provider={draft.provider} bind:model={draft.models[draft.provider]} />
        {#if access}<KeyStatus {access} provider={draft.provider} />{/if}
        {#key JSON.stringify([model.provider, model.name, model.url])}<ModelTest {model} />{/key}
      {/if}
    </div>
    {#if draft.usesModel}
      <Spending
        bind:prices={draft.models[draft.provider].prices}
        bind:caps={draft.caps}
        today={stored.today}
      />
    {/if}
  </div>

  <div class="foot stack">
    {#if access?.picturesGoTo && !access.picturesAccepted}
      <PictureConsent host={access.picturesGoTo} bind:agreedHost />
    {/if}
    <Problem message={saving.error} />
    <div class="row">
      <p class="note grows">
        {#if changed}<strong>Not saved yet.</strong>{/if}
        {#if access && !access.picturesGoTo}
          Camera pictures stay on this machine.
        {:else if access?.picturesAccepted}
          Camera pictures go to {access.picturesGoTo}, as agreed earlier.
        {/if}
      </p>
      <button class="button quiet" type="button" onclick={onclose}>Cancel</button>
      <button class="button primary" disabled={needsConsent}>Save</button>
    </div>
  </div>
</form>

<style>
  form {
    display: flex;
    flex-direction: column;
    min-height: 0;
  }
  .body {
    display: grid;
    flex: 0 1 auto;
  }
  .main {
    gap: 14px;
    padding: 16px 18px;
  }
  .from-command {
    padding: 7px 10px;
    border-radius: var(--radius);
    background: var(--blue-wash);
    color: var(--blue);
    font-size: 12px;
  }
  .navigators {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(220px, 1fr));
    gap: 8px;
  }
  label {
    display: grid;
    grid-template-columns: auto minmax(0, 1fr);
    align-content: start;
    align-items: center;
    gap: 2px 8px;
    padding: 9px 11px;
    border: 1px solid var(--line-strong);
    border-radius: var(--radius-large);
    cursor: pointer;
  }
  label:has(:checked) {
    border-color: var(--blue);
    background: var(--blue-wash);
  }
  label .note {
    grid-column: 2;
  }
  .foot {
    gap: 10px;
    padding: 12px 18px;
    border-top: 1px solid var(--line);
  }
  @media (width >= 860px) {
    .split {
      grid-template-columns: minmax(0, 1fr) 300px;
    }
  }
</style>
