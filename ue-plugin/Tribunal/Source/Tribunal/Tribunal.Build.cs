using System;
using System.IO;
using EpicGames.Core;
using UnrealBuildTool;

public class Tribunal : ModuleRules
{
	public Tribunal(ReadOnlyTargetRules Target) : base(Target)
	{
		PCHUsage = PCHUsageMode.UseExplicitOrSharedPCHs;

		PublicDependencyModuleNames.AddRange(new string[]
		{
			"Core", "CoreUObject", "DeveloperSettings", "Engine", "GameplayTags", "UMG",
		});
		PrivateDependencyModuleNames.AddRange(new string[]
		{
			"CoreOnline", "EnhancedInput", "NetCore", "Projects", "Slate", "SlateCore", "TribunalLibrary",
		});

		if (Target.ProjectFile != null && !Target.bBuildEditor)
		{
			StageRules(Target);
		}
	}

	// Rules are not assets, so the cooker does not know of them.
	private void StageRules(ReadOnlyTargetRules Target)
	{
		DirectoryReference Project = DirectoryReference.FromFile(Target.ProjectFile);
		ConfigHierarchy Game = ConfigCache.ReadHierarchy(ConfigHierarchyType.Game, Project, Target.Platform);
		string Setting;
		if (!Game.GetString("/Script/Tribunal.TribunalSettings", "RulesDirectory", out Setting))
		{
			Setting = "Rules";
		}

		string Rules = Path.GetFullPath(Path.Combine(Project.FullName, "Content", Setting));
		if (!Directory.Exists(Rules))
		{
			return;
		}
		foreach (string RulesFile in Directory.GetFiles(Rules, "*.toml"))
		{
			RuntimeDependencies.Add(RulesFile, StagedFileType.UFS);
			ExternalDependencies.Add(RulesFile);
			StageImports(RulesFile, Project.FullName + Path.DirectorySeparatorChar);
		}
	}

	// An import is a quoted path to a table. Any such string that names a file of the project is staged.
	private void StageImports(string RulesFile, string Project)
	{
		foreach (string Quoted in File.ReadAllText(RulesFile).Split('"', '\''))
		{
			string Extension = Path.GetExtension(Quoted.Trim()).ToLowerInvariant();
			if (Extension != ".csv" && Extension != ".json" && Extension != ".ini")
			{
				continue;
			}
			string Import = Path.Combine(Path.GetDirectoryName(RulesFile), Quoted.Trim().Replace('\\', '/'));
			if (File.Exists(Import) && Path.GetFullPath(Import).StartsWith(Project, StringComparison.OrdinalIgnoreCase))
			{
				RuntimeDependencies.Add(Path.GetFullPath(Import), StagedFileType.UFS);
			}
		}
	}
}
