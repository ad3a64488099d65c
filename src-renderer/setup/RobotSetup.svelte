<script lang="ts">
  import { onMount } from 'svelte';
  import type { Corrections } from '../../src-main/api/profile.ts';
  import type { Robot } from '../../src-main/api/records.ts';
  import { call } from '../client/http.ts';
  import Problem from '../shared/Problem.svelte';
  import Address from './Address.svelte';
  import Checklist from './Checklist.svelte';
  import { areAlike, Draft } from './draft.svelte.ts';
  import { faultIn, withLabels } from './faults.ts';
  import Labelled from './Labelled.svelte';
  import { placesFor } from './places.svelte.ts';
  import ProfileEditor from './ProfileEditor.svelte';
  import ProfileFile from './ProfileFile.svelte';
  import RemoveRobot from './RemoveRobot.svelte';

  const { robot, onclose }: { robot: Robot; onclose: () => void } = $props();
  // svelte-ignore state_referenced_locally (the form starts from the robot as it was)
  const before = robot;
  const draft = Object.assign(new Draft(), { name: before.name, url: before.url });
  const places = placesFor(() => robot);
  let lowBattery = $state(before.lowBattery);
  let chargingPlaceId = $state(before.chargingPlaceId);
  let stored = $state.raw<Corrections>();
  let removing = $state(false);
  let isOpen = true;

  /** Only what the operator changed is sent, so that a new name does not reconnect. */
  const ifChanged = <T,>(now: T, was: T) => (areAlike(now, was) ? undefined : now);
  const connection = $derived({
    url: ifChanged(draft.target.url, before.url),
    corrections: stored && ifChanged(draft.corrections, stored),
  });
  const reconnects = $derived(connection.url !== undefined || connection.corrections !== undefined);

  function save(event: SubmitEvent) {
    event.preventDefault();
    void draft.working.run(async () => {
      await call('robots.update', {
        id: before.id,
        name: ifChanged(draft.name, before.name),
        lowBattery: ifChanged(lowBattery, before.lowBattery),
        chargingPlaceId: ifChanged(chargingPlaceId, before.chargingPlaceId),
        ...connection,
      });
      onclose();
    });
  }

  onMount(() => {
    void draft.working.run(async () => {
      const { profile, corrections } = await call('robots.profile', { id: before.id });
      draft.corrections = stored = corrections;
      draft.learn(profile, corrections);
      if (isOpen) void draft.check();
    });
    return () => {
      isOpen = false;
      draft.abandonCheck();
    };
  });
</script>

<form class="dialog-form" onsubmit={save} oninput={() => draft.dismissRefusal()}>
  <div class="columns">
    <div class="dialog-body scrolls">
      <Address {draft} />
      <div class="battery">
        <Labelled label="Low battery (%)" fault={faultIn(draft.refusal, 'lowBattery')}>
          {#snippet children(control)}
            <input
              {...control}
              type="number"
              min="0"
              max="100"
              step="any"
              required
              bind:value={lowBattery}
            />
          {/snippet}
        </Labelled>
        <Labelled label="Charging place" fault={faultIn(draft.refusal, 'chargingPlaceId')}>
          {#snippet children(control)}
            <select {...control} bind:value={chargingPlaceId}>
              <option value={null}>
                {places.value?.length === 0 ? 'None: save a place first' : 'None'}
              </option>
              {#each places.value ?? [] as { id, name } (id)}<option value={id}>
                  {name}
                </option>{/each}
              {#if before.chargingPlaceId && !places.value?.some(({ id }) => id === before.chargingPlaceId)}
                <option value={before.chargingPlaceId}>Retired, or on another floor</option>
              {/if}
            </select>
          {/snippet}
        </Labelled>
        <p class="note">On a low battery, its only new task is going to charge.</p>
      </div>
      <Checklist {draft} isRepeat />
    </div>
    <div class="dialog-body scrolls profile">
      {#if stored}<ProfileFile {draft} /><ProfileEditor {draft} />{/if}
    </div>
  </div>

  <div class="dialog-foot">
    {#if removing}
      <RemoveRobot {robot} onkeep={() => (removing = false)} />
    {:else}
      <Problem message={withLabels(draft.refusal)} />
      <div class="row wraps">
        <button class="button small" type="button" onclick={() => (removing = true)}>
          Remove this robot…
        </button>
        <p class="note consequence" role="status">
          {#if reconnects}<strong>
              Saving reconnects {before.name} and pauses its tasks.
            </strong>{/if}
        </p>
        <button class="button quiet" type="button" onclick={onclose}>Cancel</button>
        <button class="button primary">Save</button>
      </div>
    {/if}
  </div>
</form>

<style>
  .columns {
    display: grid;
    min-height: 0;
    overflow-y: auto;
  }
  .battery {
    display: grid;
    grid-template-columns: minmax(0, 2fr) minmax(0, 3fr);
    gap: 4px 10px;
  }
  .battery p {
    grid-column: 1 / -1;
  }
  .consequence {
    flex: 1 1 auto;
    color: var(--amber);
    text-align: right;
  }
  @media (width >= 860px) {
    .columns {
      grid-template: minmax(0, 1fr) / minmax(0, 10fr) minmax(0, 11fr);
      height: 720px;
    }
    .profile {
      border-left: 1px solid var(--line);
    }
  }
  @media (width < 860px) {
    .columns > div {
      min-height: auto;
      overflow: visible;
    }
  }
</style>
