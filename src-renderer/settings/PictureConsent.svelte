<script lang="ts">
  import { Cloud } from '../shared/icons.ts';

  let { host, agreedHost = $bindable() }: { host: string; agreedHost: string | null } = $props();

  const isAgreed = () => agreedHost === host;
  const agree = (agreed: boolean) => (agreedHost = agreed ? host : null);
</script>

<div class="row" role="group" aria-label="Camera pictures">
  <Cloud />
  <p>
    <strong>Camera pictures will leave this machine and go to {host}.</strong>
    That happens at every decision, with the map, the goals and your answers. People in view will be in
    the pictures.
  </p>
  <label class="row">
    <input type="checkbox" bind:checked={isAgreed, agree} />I agree to send them
  </label>
</div>

<style>
  div {
    flex-wrap: wrap;
    gap: 8px 12px;
    padding: 9px 12px;
    border: 1px solid var(--amber-line);
    border-radius: var(--radius-large);
    background: var(--amber-wash);
    color: var(--amber);
  }
  p {
    flex: 1 1 240px;
    font-size: 12px;
  }
  strong {
    display: block;
    font-size: 13px;
  }
  label {
    color: var(--text);
    font-weight: 600;
    cursor: pointer;
  }
</style>
