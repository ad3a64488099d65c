<script lang="ts">
  interface Props {
    label: string;
    /** What discovery gives, in words, if that is known. */
    discovered: string | undefined;
    onreset: () => void;
  }
  const { label, discovered, onreset }: Props = $props();
</script>

<p class="row">
  <span class="badge blue">Corrected</span>
  <button class="link" type="button" title={discovered} onclick={onreset}>
    <span class="unseen">{label}:</span>
    <span class="one-line">Back to {discovered ?? 'what is discovered'}</span>
  </button>
</p>

<style>
  p {
    position: relative;
    gap: 6px;
  }
  button {
    min-width: 0;
    min-height: 24px;
  }
</style>
