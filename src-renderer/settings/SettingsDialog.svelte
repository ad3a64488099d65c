<script lang="ts">
  import { untrack } from 'svelte';
  import { live } from '../client/live.svelte.ts';
  import { query } from '../client/query.svelte.ts';
  import Dialog from '../shared/Dialog.svelte';
  import { drafts } from '../shared/drafts.svelte.ts';
  import Loading from '../shared/Loading.svelte';
  import Tabs from '../shared/Tabs.svelte';
  import { SETTINGS_TABS, view } from '../shared/view.svelte.ts';
  import { whileShown } from '../shared/while-shown.ts';
  import StoragePanel from '../storage/StoragePanel.svelte';
  import { areAlike, draftOf, type SettingsDraft } from './draft.ts';
  import EscalationPanel from './EscalationPanel.svelte';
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

  const close = whileShown(() => {
    view.dialog = null;
    drafts.settings = null;
  });
</script>

<Dialog title="Settings" width="900px" isForm onclose={close}>
  <div class="sections">
    <Tabs label="Settings" tabs={SETTINGS_TABS} bind:chosen={view.settingsTab}>
      {#if view.settingsTab === 'Storage'}
        <StoragePanel />
      {:else if view.settingsTab === 'Unanswered questions'}
        <EscalationPanel />
      {:else if stored.value && drafts.settings}
        <SettingsForm bind:draft={drafts.settings} stored={stored.value} onclose={close} />
      {:else}
        <Loading error={stored.error} />
      {/if}
    </Tabs>
  </div>
</Dialog>

<style>
  .sections {
    display: flex;
    flex-direction: column;
    min-height: 0;
  }
  .sections > :global([role='tablist']) {
    padding: 0 18px;
  }
  .sections > :global([role='tabpanel']) {
    flex: 0 1 auto;
  }
</style>
