<script lang="ts">
  import { onMount, tick } from 'svelte';
  import { call } from '../client/http.ts';
  import { X } from '../shared/icons.ts';
  import Problem from '../shared/Problem.svelte';
  import { view } from '../shared/view.svelte.ts';
  import Address from './Address.svelte';
  import Checklist from './Checklist.svelte';
  import { Draft } from './draft.svelte.ts';
  import { faultIn, withLabels } from './faults.ts';
  import ImportProfile from './ImportProfile.svelte';
  import ProfileEditor from './ProfileEditor.svelte';

  const { onclose }: { onclose: () => void } = $props();
  const draft = new Draft();
  let form: HTMLFormElement;
  let imported = $state<string | null>(null);

  const mustPick = $derived(
    (draft.diagnosis?.offered?.namespaces.length ?? 0) > 1 && draft.profile.namespace === undefined,
  );

  function add() {
    if (!form.reportValidity()) return;
    void draft.working.run(async () => {
      draft.keepDifferences();
      const robot = await call('robots.add', { name: draft.name, ...draft.target });
      view.chooseRobot(robot.id);
      onclose();
    });
  }

  /** Enter checks, and Enter again adds. */
  function submit(event: SubmitEvent) {
    event.preventDefault();
    if (draft.diagnosis) add();
    else if (!draft.checking.busy) void draft.check();
  }

  function dropProfile() {
    imported = null;
    draft.adopt({});
  }

  onMount(() => {
    // After the dialog, which takes the focus as it opens.
    void tick().then(() => form.querySelector('input')?.focus());
    return () => draft.abandonCheck();
  });
</script>

<form class="dialog-form" bind:this={form} onsubmit={submit} oninput={() => draft.dismissRefusal()}>
  <div class="dialog-body scrolls">
    <Address {draft} />
    <Checklist {draft} />
    {#if draft.diagnosis && !mustPick}
      <details>
        <summary>Correct the profile</summary>
        <div class="stack"><ProfileEditor {draft} /></div>
      </details>
    {/if}
  </div>
  <div class="dialog-foot">
    {#if !faultIn(draft.refusal, 'url')}<Problem message={withLabels(draft.refusal)} />{/if}
    <div class="row wraps">
      <div class="row origin">
        {#if imported}
          <span class="note one-line">Profile: <strong>{imported}</strong></span>
          <button
            class="button small quiet icon"
            type="button"
            aria-label="Do without {imported}"
            onclick={dropProfile}
          >
            <X />
          </button>
        {:else}
          <ImportProfile {draft} onimported={(name) => (imported = name)} />
        {/if}
      </div>
      {#if !draft.diagnosis}
        <button class="button" type="button" onclick={add}>Add without checking</button>
      {/if}
      <button class="button primary" disabled={mustPick}>
        {#if !draft.diagnosis}Check{:else if draft.diagnosis.ok}Add{:else}Add anyway{/if}
      </button>
    </div>
  </div>
</form>

<style>
  .stack {
    gap: 14px;
    margin-top: 10px;
  }
  .origin {
    flex: 1 1 140px;
    gap: 2px;
    min-width: 0;
  }
</style>
