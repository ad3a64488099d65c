<script lang="ts">
  import type { Robot } from '../../src-main/api/records.ts';
  import { Action } from '../client/action.svelte.ts';
  import { isPhone } from '../client/device.ts';
  import { call } from '../client/http.ts';
  import { live } from '../client/live.svelte.ts';
  import { hueOf } from '../map/robots.ts';
  import { singly } from '../shared/clicks.ts';
  import { age } from '../shared/format.ts';
  import { Bot, Play, StopSign } from '../shared/icons.ts';
  import { release, stop, stopStateOf } from '../shared/latch.ts';
  import Problem from '../shared/Problem.svelte';
  import { view } from '../shared/view.svelte.ts';
  import Battery from './Battery.svelte';
  import StatusBadge from './StatusBadge.svelte';
  import { needsResume, tasksOf } from './tasks.ts';

  const LINKS = {
    online: 'Online',
    stale: 'Stale',
    offline: 'Offline',
    unknown: 'Link unknown',
  };

  const { robot }: { robot: Robot } = $props();
  const latch = new Action();
  const resuming = new Action();
  const link = $derived(live.linkOf(robot));
  const isLost = $derived(link === 'stale' || link === 'offline');
  const unseenFor = $derived(isLost ? live.poseAge(robot) : null);
  const stopState = $derived(stopStateOf(robot));
  const chosen = $derived(view.robot?.id === robot.id);
  const task = $derived(tasksOf(robot.id).present);
  // In a deadlock only one robot asks, but both wait for the answer.
  const sharesCard = $derived(live.help.some(({ alsoWaiting }) => alsoWaiting.includes(robot.id)));
  /** The chosen robot's task has a card of its own. */
  const status = $derived.by(() => {
    if (chosen || !task || (task.endedAt !== null && task.status !== 'failed')) return null;
    return sharesCard && task.status === 'running' ? 'waiting' : task.status;
  });
  const canResume = $derived(!isPhone && !chosen && !robot.stopped && task && needsResume(task));
  const standing = $derived.by(() => {
    if (unseenFor !== null) return `${LINKS[link]} · last seen ${age(unseenFor)} ago`;
    if (link === 'online' && !robot.localised) return 'Not localised';
    return `${LINKS[link]} · ${robot.floor ?? 'No floor yet'}`;
  });

  function toggleLatch({ detail: clicks }: MouseEvent) {
    if (!robot.stopped) void stop(latch, robot.id);
    // The second half of a double click on Stop must not release it.
    else if (clicks < 2) void release(latch, robot.id);
  }
</script>

<li class={{ marked: chosen && live.robots.length > 1 }}>
  <div class="row">
    <button class="row grows" aria-current={chosen} onclick={() => view.chooseRobot(robot.id)}>
      <span class={['avatar', link, hueOf(robot.id), { stopped: robot.stopped }]}><Bot /></span>
      <span class="grows">
        <span class="name row">
          <strong class="one-line">{robot.name}</strong>
          {#if stopState}
            <strong class="note latched">{stopState}</strong>
          {:else if status === 'waiting'}
            <!-- Shorter than the status's own name, to leave room for the robot's. -->
            <span class="badge amber">Needs help</span>
          {:else if status}
            <StatusBadge {status} />
          {/if}
        </span>
        <span class="state row">
          <span class={['note one-line', { wanting: isLost || !robot.localised }]}>
            {standing}
          </span>
          {#if robot.battery && link === 'online' && !canResume}<Battery {...robot.battery} />{/if}
        </span>
      </span>
    </button>
    {#if task && canResume}
      <button
        class="button small primary icon"
        aria-label="Resume {robot.name}"
        title="Resume “{task.goal}”. {task.reason ?? ''}"
        onclick={singly(() => resuming.run(() => call('tasks.resume', { id: task.id })))}
      >
        <Play />
      </button>
    {/if}
    {#if !(isPhone && robot.stopped)}<button
        class={['button small', { stop: !robot.stopped }]}
        aria-label="{robot.stopped ? 'Release' : 'Stop'} {robot.name}"
        onclick={toggleLatch}
      >
        {#if robot.stopped}Release{:else}<StopSign />Stop{/if}
      </button>{/if}
  </div>
  <Problem message={latch.error ?? resuming.error} />
  <!-- The chosen robot's panel raises its own alert. -->
  {#if isLost && !chosen}<p class="unseen" role="alert">{robot.name} is out of touch.</p>{/if}
</li>

<style>
  li {
    position: relative;
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 6px;
    padding: 5px 8px;
    border-radius: var(--radius-large);
    line-height: 1.35;
  }
  .marked {
    background: var(--sunken);
  }
  .name,
  .state {
    gap: 6px;
  }
  .name :global(.badge) {
    height: 17px;
    padding: 0 6px;
    font-size: 11px;
  }
  .name .note {
    flex: none;
  }
  .wanting {
    color: var(--amber);
    font-weight: 500;
  }
  .avatar {
    position: relative;
    display: grid;
    flex: none;
    place-items: center;
    width: 32px;
    height: 32px;
    border-radius: 50%;
    background: var(--hover);
    color: var(--muted);
  }
  .avatar::after {
    content: '';
    position: absolute;
    right: -2px;
    bottom: -2px;
    width: 8px;
    height: 8px;
    border: 2px solid var(--surface);
    border-radius: 50%;
    background: var(--light, var(--muted));
  }
  .online {
    --light: #1aa578;
    background: color-mix(in srgb, var(--blue) 12%, var(--surface));
    color: var(--blue);
  }
  .stale {
    --light: var(--amber-fill);
  }
  .stopped {
    background: var(--red-wash);
  }
  .stopped,
  .latched,
  .stop {
    color: var(--red);
  }
  @media (height < 840px) {
    li {
      padding-block: 3px;
    }
  }
</style>
