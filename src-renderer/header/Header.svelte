<script lang="ts">
  import { tick } from 'svelte';
  import type { ConsoleInfo } from '../../src-main/api/records.ts';
  import logo from '../logo.svg';
  import { live } from '../client/live.svelte.ts';
  import { setup } from '../setup/setup.svelte.ts';
  import { counted, shortName } from '../shared/format.ts';
  import { ChevronDown, Cloud, Compass, Disk, Moon, Question, Sun } from '../shared/icons.ts';
  import { theme } from '../shared/theme.svelte.ts';
  import { view } from '../shared/view.svelte.ts';
  import { tour } from '../tour/tour.svelte.ts';
  import OperatorName from './OperatorName.svelte';
  import StopAll from './StopAll.svelte';

  /** `covered` is whether a dialog lies over the panes. */
  const { info, covered }: { info: ConsoleInfo | undefined; covered: boolean } = $props();

  async function goToQueue() {
    view.uncover();
    setup.subject = null;
    await tick();
    document.querySelector<HTMLElement>('#help-queue input')?.focus();
  }

  function openInsight() {
    view.uncover();
    setup.subject = null;
    view.dialog = 'insight';
  }

  function openSettings(tab: typeof view.settingsTab) {
    view.uncover();
    setup.subject = null;
    view.settingsTab = tab;
    view.dialog = 'settings';
  }
</script>

{#snippet pictures(place: string)}
  {#if info?.picturesGoTo}
    <p class="pictures badge {place}" title="Camera pictures go to {info.picturesGoTo}">
      <Cloud /><span class="one-line">Camera pictures go to {info.picturesGoTo}</span>
    </p>
  {/if}
{/snippet}

<div class="bar row">
  <img src={logo} alt="" width="24" height="24" />
  <h1>EvoLife <span class="wide">Console</span></h1>
  {#if info?.demo}
    <span class="badge blue" title="What the demo learns is kept apart from your real memory">
      <span>Demo <span class="wide">memory</span></span>
    </span>
  {/if}
  <span class="grows"></span>

  <svelte:boundary onerror={(error) => reportError(error)}>
    {#if live.help.length > 0}
      <button
        class={['button small attention', { beside: !covered }]}
        aria-label="{counted(live.help.length, 'question')} waiting"
        onclick={goToQueue}
      >
        <Question />{live.help.length}
      </button>
    {/if}
    {#if info}
      {@render pictures('in-bar')}
      <button
        class="button quiet navigator"
        aria-label="Navigator {shortName(info.navigator)}: settings"
        aria-haspopup="dialog"
        title="{info.navigator} drives new tasks. Click to change it"
        onclick={() => openSettings('Navigator')}
      >
        <Compass />
        <span class="wide">Navigator</span>
        <strong class="wide one-line">{shortName(info.navigator)}</strong>
        <ChevronDown />
      </button>
      {#if tour.dismissed && info.suggestions.length > 0}
        <button class="button quiet wide" onclick={() => tour.setDismissed(false)}>Tour</button>
      {/if}
    {/if}
    <button class="button quiet" aria-haspopup="dialog" onclick={openInsight}>Insight</button>
    <button
      class="button quiet icon wide"
      aria-label="Storage and backups"
      aria-haspopup="dialog"
      title="Storage and backups"
      onclick={() => openSettings('Storage')}
    >
      <Disk />
    </button>
    <OperatorName />
    <button
      class="button quiet icon"
      aria-label="Switch to the {theme.other} theme"
      title="Switch to the {theme.other} theme"
      onclick={() => theme.toggle()}
    >
      {#if theme.name === 'dark'}<Sun />{:else}<Moon />{/if}
    </button>
  </svelte:boundary>
  <StopAll />
</div>
{@render pictures('under-bar')}

<style>
  .bar {
    position: relative;
    height: 52px;
    padding: 0 14px;
    border-bottom: 1px solid var(--line);
    background: var(--surface);
    white-space: nowrap;
  }
  h1 {
    margin-right: 4px;
    font-size: 15px;
    letter-spacing: -0.01em;
  }
  h1 span {
    color: var(--muted);
    font-weight: 400;
  }
  .navigator {
    flex: 0 1 auto;
    gap: 5px;
    min-width: 0;
    padding: 0 8px;
    font-size: 12px;
    font-weight: 400;
  }
  .navigator strong {
    max-width: 240px;
    color: var(--text);
  }
  .pictures {
    gap: 5px;
    font-weight: 500;
  }
  .in-bar {
    flex: 0 1 auto;
    min-width: 0;
  }
  .under-bar {
    display: flex;
    justify-content: center;
    height: 24px;
    border-radius: 0;
  }
  /* On a wide screen the queue itself is in sight. */
  @media (width >= 1040px) {
    .beside,
    .under-bar {
      display: none;
    }
  }
  @media (width < 1040px) {
    .in-bar {
      display: none;
    }
  }
  @media (width < 760px) {
    .wide,
    .navigator > :global(:last-child) {
      display: none;
    }
    .bar {
      height: 66px;
      padding-bottom: 14px;
    }
  }
  @media (width < 460px) {
    .bar {
      gap: 5px;
    }
    h1 {
      position: absolute;
      clip-path: inset(50%);
    }
  }
</style>
