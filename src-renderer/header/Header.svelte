<script lang="ts">
  import type { Component } from 'svelte';
  import type { ConsoleInfo } from '../../src-main/api/records.ts';
  import logo from '../logo.svg';
  import { live } from '../client/live.svelte.ts';
  import { goToCard } from '../help/focus.ts';
  import { counted, shortName } from '../shared/format.ts';
  import {
    Chart,
    ChevronDown,
    Cloud,
    Compass,
    Disk,
    Keyboard,
    Moon,
    Question,
    Smartphone,
    Sun,
  } from '../shared/icons.ts';
  import { theme } from '../shared/theme.svelte.ts';
  import { view } from '../shared/view.svelte.ts';
  import { tour } from '../tour/tour.svelte.ts';
  import OperatorName from './OperatorName.svelte';
  import StopAll from './StopAll.svelte';

  const { info }: { info: ConsoleInfo | undefined } = $props();
</script>

{#snippet pictures(place: string)}
  {#if info?.picturesGoTo}
    <p class="pictures badge {place}" title="Camera pictures go to {info.picturesGoTo}">
      <Cloud /><span class="one-line">Camera pictures go to {info.picturesGoTo}</span>
    </p>
  {/if}
{/snippet}

{#snippet opener(name: string, Icon: Component, onclick: () => void, look: string)}
  <button
    class="opener button quiet {look}"
    aria-label={name}
    aria-haspopup="dialog"
    title={name}
    {onclick}
  >
    <Icon /><span>{name}</span>
  </button>
{/snippet}

<div class="bar row">
  <img src={logo} alt="" width="24" height="24" />
  <h1>EvoLife <span class="wide">Console</span></h1>
  {#if info?.demo}
    <span class="badge blue" title="What the demo learns is kept apart from your real memory">
      <span>Demo <span class="wide">memory</span></span>
    </span>
  {/if}

  <div class="tools row grows">
    <svelte:boundary onerror={(error) => reportError(error)}>
      {#if live.help.length > 0}
        <button
          class={['button small attention', { beside: !view.covered }]}
          aria-label="{counted(live.help.length, 'question')} waiting"
          onclick={() => goToCard()}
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
          onclick={() => view.openSettings('Navigator')}
        >
          <Compass />
          <span class="wide">Navigator</span>
          <strong class="wide one-line">{shortName(info.navigator)}</strong>
          <ChevronDown />
        </button>
        {#if tour.dismissed && info.suggestions.length > 0}
          <button class="button quiet roomy" onclick={() => tour.setDismissed(false)}>Tour</button>
        {/if}
      {/if}
      {@render opener('Insight', Chart, () => view.open('insight'), 'worded')}
      {@render opener('Pair a phone', Smartphone, () => view.open('phone'), 'worded roomy')}
      {@render opener('Storage and backups', Disk, () => view.openSettings('Storage'), 'roomy')}
      {@render opener('Keyboard shortcuts', Keyboard, () => view.open('shortcuts'), 'roomy')}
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
  </div>
  <StopAll />
</div>
{@render pictures('under-bar')}

<style>
  .bar {
    position: relative;
    gap: 4px;
    height: 52px;
    padding: 0 14px;
    border-bottom: 1px solid var(--line);
    background: var(--surface);
    white-space: nowrap;
  }
  h1 {
    margin: 0 8px 0 4px;
    font-size: 15px;
    letter-spacing: -0.01em;
  }
  h1 span {
    color: var(--muted);
    font-weight: 400;
  }
  /* However full the bar is, these scroll and Stop stays whole. */
  .tools {
    justify-content: safe end;
    gap: inherit;
    height: 100%;
    padding: 0 4px;
    overflow-x: auto;
    scrollbar-width: none;
  }
  .opener {
    gap: 5px;
    padding: 0 8px;
    font-size: 12px;
    font-weight: 400;
  }
  .opener span {
    display: none;
  }
  /* Words give way to the notice of where pictures go. */
  @media (width >= 1280px) {
    .bar:not(:has(.in-bar)) .worded span {
      display: inline;
    }
  }
  .navigator {
    flex: 0 1 auto;
    gap: 5px;
    min-width: 32px;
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
    .in-bar,
    .wide,
    .navigator > :global(:last-child) {
      display: none;
    }
  }
  @media (width < 760px) {
    .roomy {
      display: none;
    }
    .bar {
      height: 66px;
      padding-bottom: 14px;
    }
  }
  @media (width < 460px) {
    .bar {
      gap: 2px;
    }
    h1 {
      position: absolute;
      clip-path: inset(50%);
    }
  }
</style>
