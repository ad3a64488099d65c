<script lang="ts">
  import { untrack } from 'svelte';
  import { live } from '../client/live.svelte.ts';
  import { query } from '../client/query.svelte.ts';
  import Dialog from '../shared/Dialog.svelte';
  import { drafts } from '../shared/drafts.svelte.ts';
  import Problem from '../shared/Problem.svelte';
  import { view } from '../shared/view.svelte.ts';
  import { areAlike, draftOf, type SettingsDraft } from './draft.ts';
  import SettingsForm from './SettingsForm.svelte';

  const stored = query(
    'settings.get',
    () => ({}),
    // Today's use rises with the tasks'.
    () => [live.changes.settings, live.tasks.reduce((calls, task) => calls + task.usage.calls, 0)],
  );

  // The form follows what is stored, until the operator changes it.
  let followed: SettingsDraft | undefined;
  $effect(() => {
    if (!stored.value) return;
    const [before, now] = [followed, draftOf(stored.value)];
    followed = now;
    const draft = untrack(() => $state.snapshot(drafts.settings));
    const isOutdated = draft && before && areAlike(draft, before) && !areAlike(draft, now);
    if (!draft || isOutdated) drafts.settings = draftOf(stored.value);
  });

  function close() {
    view.dialog = null;
    drafts.settings = null;
  }
</script>

<Dialog title="Navigator settings" width="900px" isForm onclose={close}>
  {#if stored.value && drafts.settings}
    <SettingsForm bind:draft={drafts.settings} stored={stored.value} onclose={close} />
  {:else}
    <div><Problem message={stored.error} /></div>
  {/if}
</Dialog>

<style>
  div {
    min-height: 160px;
    padding: 16px 18px;
  }
</style>
