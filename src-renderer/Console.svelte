<script lang="ts">
  import { onMount } from 'svelte';
  import AlignmentNotice from './alignment/AlignmentNotice.svelte';
  import { live } from './client/live.svelte.ts';
  import { query } from './client/query.svelte.ts';
  import DecisionDialog from './decisions/DecisionDialog.svelte';
  import Banners from './header/Banners.svelte';
  import Header from './header/Header.svelte';
  import Alerting from './help/Alerting.svelte';
  import HelpQueue from './help/HelpQueue.svelte';
  import PhotoAnswer from './help/PhotoAnswer.svelte';
  import InsightDialog from './insight/InsightDialog.svelte';
  import ShiftNotice from './insight/ShiftNotice.svelte';
  import MapPane from './map/MapPane.svelte';
  import MemoryPane from './MemoryPane.svelte';
  import PairingDialog from './pairing/PairingDialog.svelte';
  import CurationDialog from './places/dialogs/CurationDialog.svelte';
  import ReplayDialog from './replay/ReplayDialog.svelte';
  import { ReviewQueue } from './review/queue.svelte.ts';
  import ReviewDesk from './review/ReviewDesk.svelte';
  import RobotsPane from './robots/RobotsPane.svelte';
  import SettingsDialog from './settings/SettingsDialog.svelte';
  import { setup } from './setup/setup.svelte.ts';
  import SetupDialog from './setup/SetupDialog.svelte';
  import Contained from './shared/Contained.svelte';
  import Loading from './shared/Loading.svelte';
  import PhotoViewer from './shared/PhotoViewer.svelte';
  import { undo } from './shared/undo.svelte.ts';
  import UndoToast from './shared/UndoToast.svelte';
  import { view } from './shared/view.svelte.ts';
  import Shortcuts from './shortcuts/Shortcuts.svelte';
  import ShortcutSheet from './shortcuts/ShortcutSheet.svelte';
  import Tour from './tour/Tour.svelte';
  import { tour } from './tour/tour.svelte.ts';

  const info = query(
    'console.info',
    () => ({}),
    () => live.changes.settings,
  );
  const queue = new ReviewQueue();
  const suggestions = $derived(tour.dismissed ? [] : (info.value?.suggestions ?? []));
  let headerHeight = $state(0);

  /** A dialog that has failed would leave the panes covered for good. */
  function closeDialogs(error: unknown, reset: () => void) {
    reportError(error);
    queueMicrotask(() => {
      view.uncover();
      reset();
    });
  }

  onMount(() => live.follow());
</script>

<Shortcuts />

<header bind:offsetHeight={headerHeight}>
  <Header info={info.value} />
  <Contained name="The alerts"><Alerting /></Contained>
  <Contained name="The banners"><Banners /><AlignmentNotice /></Contained>
  <Contained name="The shift summary"><ShiftNotice /></Contained>
</header>

<div class="stage" style:--header-height="{headerHeight}px">
  {#if live.snapshots > 0}
    <main inert={view.covered}>
      <div class="help"><Contained name="The help queue"><HelpQueue /></Contained></div>
      <div class="robots"><Contained name="The list of robots"><RobotsPane /></Contained></div>
      <div class="map">
        <Contained name="The map">
          <MapPane {suggestions} />
          {#if queue.open}<ReviewDesk
              {queue}
              doubtful={queue.open}
            />{:else if suggestions.length > 0}<Tour {suggestions} />{/if}
        </Contained>
      </div>
      <div class="memory"><Contained name="The memory"><MemoryPane {queue} /></Contained></div>
    </main>
  {:else}
    <main class="connecting"><Loading words="Connecting to the console…" /></main>
  {/if}
  <svelte:boundary onerror={closeDialogs}>
    <div inert={view.enlarged !== null}>
      {#if view.dialog === 'settings'}
        <SettingsDialog />
      {:else if view.dialog === 'insight'}
        <InsightDialog />
      {:else if view.dialog === 'phone'}
        <PairingDialog />
      {:else if view.dialog === 'shortcuts'}
        <ShortcutSheet />
      {:else if view.dialog && 'pointFor' in view.dialog}
        <PhotoAnswer {...view.dialog} />
      {:else if view.dialog && 'replayOf' in view.dialog}
        {#key view.dialog.replayOf}
          <ReplayDialog taskId={view.dialog.replayOf} atDecision={view.dialog.atDecision} />
        {/key}
      {:else if view.dialog}
        <DecisionDialog {...view.dialog} />
      {:else if view.curating}
        <CurationDialog curating={view.curating} />
      {:else if setup.subject}
        <SetupDialog />
      {/if}
    </div>
    {#if view.enlarged}<PhotoViewer {...view.enlarged} />{/if}
  </svelte:boundary>
  <div class="toast" aria-live="polite">
    {#if undo.offer}{#key undo.offer}<UndoToast {...undo.offer} />{/key}{/if}
  </div>
</div>

<style>
  /* Above dialogs, so that Stop is never covered. */
  header {
    position: sticky;
    top: 0;
    z-index: 3;
  }
  .stage {
    flex: 1;
    min-height: 0;
  }
  /* The one corner that has no buttons for it to cover. */
  .toast {
    position: fixed;
    bottom: 10px;
    left: 10px;
    z-index: 2;
    width: 292px;
  }
  main {
    display: grid;
    grid-template:
      'robots map help' fit-content(82%)
      'robots map memory' minmax(0, 1fr)
      / clamp(312px, 23vw, 420px) minmax(0, 1fr) clamp(328px, 24vw, 420px);
    height: 100%;
    isolation: isolate;
  }
  main.connecting {
    display: flex;
    min-height: 60dvh;
  }
  main > :where(div) {
    display: flex;
    flex-direction: column;
    min-width: 0;
    min-height: 0;
    background: var(--surface);
  }
  .robots {
    grid-area: robots;
    border-right: 1px solid var(--line);
  }
  .map {
    grid-area: map;
  }
  .help {
    grid-area: help;
  }
  .memory {
    grid-area: memory;
  }
  .help,
  .memory {
    border-left: 1px solid var(--line);
  }

  @media (width < 1040px) {
    main {
      grid-template: 'map help' auto 'map memory' 1fr 'robots memory' auto / minmax(0, 1fr) 328px;
      height: auto;
    }
    .robots {
      max-height: 860px;
      border-top: 1px solid var(--line);
      border-right: 0;
    }
    .memory {
      contain: size;
      min-height: 320px;
    }
  }
  @media (width < 760px) {
    main {
      grid-template: 'help' auto 'map' auto 'robots' auto 'memory' 560px / minmax(0, 1fr);
    }
    .robots {
      border-bottom: 1px solid var(--line);
    }
    .help,
    .memory {
      border-left: 0;
    }
  }
</style>
