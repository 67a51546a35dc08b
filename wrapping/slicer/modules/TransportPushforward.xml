<?xml version="1.0" encoding="utf-8"?>
<executable>
  <category>Optimal Transport</category>
  <title>Pushforward</title>
  <description>Moves the uptake of a scan along a transport map, keeping its total unless it is given growth. For research only.</description>
  <version>0.1.0</version>
  <license>Apache-2.0</license>
  <contributor>The LinearOptimalTransport developers</contributor>
  <parameters>
    <label>Scans</label>
    <description>What to move, and how far.</description>
    <image fileExtensions=".nrrd">
      <name>volume</name>
      <longflag>volume</longflag>
      <description>The scan that the map was computed from.</description>
      <label>Volume</label>
      <channel>input</channel>
    </image>
    <transform type="nonlinear" fileExtensions=".nrrd">
      <name>transform</name>
      <longflag>transform</longflag>
      <description>A transform from Transport map, or another displacement field on the grid of the volume.</description>
      <label>Transform</label>
      <channel>input</channel>
    </transform>
    <image fileExtensions=".nrrd">
      <name>growth</name>
      <longflag>growth</longflag>
      <description>Optional. The growth from Transport map.</description>
      <label>Growth</label>
      <channel>input</channel>
    </image>
    <image fileExtensions=".nrrd">
      <name>newMass</name>
      <longflag>newMass</longflag>
      <description>Optional. The new uptake from Transport map.</description>
      <label>New uptake</label>
      <channel>input</channel>
    </image>
    <double>
      <name>time</name>
      <longflag>time</longflag>
      <description>0 gives the scan itself, and 1 the scan that it was mapped to.</description>
      <label>Time</label>
      <default>1</default>
      <constraints><minimum>0</minimum><maximum>1</maximum><step>0.05</step></constraints>
    </double>
    <image fileExtensions=".nrrd">
      <name>output</name>
      <longflag>output</longflag>
      <description>The result.</description>
      <label>Moved volume</label>
      <channel>output</channel>
    </image>
  </parameters>
</executable>
