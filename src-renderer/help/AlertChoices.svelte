<script lang="ts">
  import { isPhone } from '../client/device.ts';
  import { Bell } from '../shared/icons.ts';
  import { view } from '../shared/view.svelte.ts';
  import { alerts, CAN_NOTIFY } from './alerts.svelte.ts';
  import { chime } from './chime.ts';

  const id = $props.id();
  let sheet: HTMLElement;

  function setSound(isOn: boolean) {
    alerts.sound.isOn = isOn;
    if (isOn) chime();
  }

  async function setNotifications({ currentTarget: box }: { currentTarget: HTMLInputElement }) {
    await alerts.notify(box.checked);
    box.checked = alerts.notifies;
  }

  function openSettings() {
    sheet.hidePopover();
    view.openSettings('Unanswered questions');
  }
</script>

<button class="button small quiet icon" aria-label="Alerts" title="Alerts" popovertarget={id}>
  <Bell />
</button>
<div bind:this={sheet} {id} class="floating" popover="auto">
  <div class="stack">
    <h3>When a robot asks</h3>
    {#if CAN_NOTIFY}
      <label class="row">
        <input type="checkbox" checked={alerts.notifies} onchange={setNotifications} />
        Show a notification
      </label>
      {#if alerts.permission === 'denied'}
        <p class="note">
          This browser blocks them. Allow notifications in its settings for this page.
        </p>
      {/if}
    {/if}
    <label class="row">
      <input type="checkbox" bind:checked={() => alerts.sound.isOn, setSound} />
      Play a sound
    </label>
    {#if isPhone}
      <p class="note">
        Only while this page is on the screen. The console’s webhook reaches a phone in a pocket.
      </p>
    {:else}
      <button class="link" onclick={openSettings}>If nobody answers…</button>
    {/if}
  </div>
</div>

<style>
  .floating {
    inset: 4px auto auto;
    position-area: bottom span-left;
    width: 250px;
    padding: 12px;
    color: var(--text);
  }
  label,
  .link {
    min-height: 24px;
  }
</style>
